#include "engine/questions/references.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/numbers.hpp"
#include "core/numeric_metrics.hpp"
#include "core/words.hpp"
#include "script/source.hpp"

namespace alea {
namespace {

using lua::Token;

constexpr std::size_t kMostMetricsRead = 180;  // a Lua function has room for 200 variables

bool is_among(std::string_view word, std::string_view spaced) {
  return std::ranges::count(split(spaced, ' '), word) > 0;
}

bool is_keyword(std::string_view word) {
  return is_among(word,
                  "and break do else elseif end false for function if in local nil not or "
                  "repeat return then true until while");
}

bool is_numeral(const Token& token) {
  return token.kind == Token::Kind::word &&
         std::isdigit(static_cast<unsigned char>(token.text[0])) != 0;
}

// Each byte is escaped, so that a name stays text whatever it holds.
std::string as_lua_key(const std::string& index) {
  if (const auto whole = parse_whole(index); whole && std::to_string(*whole) == index) return index;
  std::string text = "\"";
  for (const unsigned char byte : index) text += fmt::format("\\{:03}", byte);
  return text + '"';
}

// Text that is pasted from a document has these.
Value in_plain_signs(Value expression) {
  static const std::vector<std::pair<std::string, std::string>> signs = {
      {"\u00a0", " "}, {"–", "-"},  {"−", "-"},  {"×", "*"}, {"≥", ">="},
      {"≤", "<="},     {"≠", "~="}, {"“", "\""}, {"”", "\""}};
  auto& text = std::get<std::string>(expression.data);
  for (const auto& [sign, plain] : signs) boost::replace_all(text, sign, plain);
  return expression;
}

// A metric's name may have letters that Lua's names may not, and those come as a token for each
// byte.
std::vector<Token> with_whole_names(const std::vector<Token>& tokens) {
  std::vector<Token> joined;
  for (Token token : tokens) {
    if (token.kind == Token::Kind::symbol && static_cast<unsigned char>(token.text[0]) > 127)
      token.kind = Token::Kind::word;
    Token* last = joined.empty() ? nullptr : &joined.back();
    if (token.kind == Token::Kind::word && last != nullptr && last->kind == Token::Kind::word &&
        last->text.end() == token.text.begin()) {
      last->text = {last->text.begin(), token.text.end()};
    } else {
      joined.push_back(token);
    }
  }
  return joined;
}

class Rewriter {
 public:
  Rewriter(const Value& expression, const ExpressionScope& scope)
      : source_(in_plain_signs(expression)),
        tokens_(with_whole_names(source_.tokens())),
        place_(expression.place),
        scope_(scope) {}

  RewrittenExpression run() {
    while (at_ < tokens_.size()) {
      const Token& token = tokens_[at_];
      const bool is_name = token.kind == Token::Kind::word && !is_numeral(token) &&
                           !is_keyword(token.text) && !is(at_ - 1, ".") && !is(at_ - 1, ":");
      is_name ? read_name() : read_other();
    }
    result_.text += source_.text().substr(copied_);
    return std::move(result_);
  }

 private:
  bool is(std::size_t at, std::string_view text) const {
    return at < tokens_.size() && tokens_[at].is(text);
  }
  bool has_numeral(std::size_t at) const { return at < tokens_.size() && is_numeral(tokens_[at]); }
  std::size_t start_of(std::size_t at) const {
    return tokens_[at].text.data() - source_.text().data();
  }

  void replace(std::size_t first, std::size_t end, const std::string& text) {
    result_.text += source_.text().substr(copied_, start_of(first) - copied_) + text;
    copied_ = start_of(end - 1) + tokens_[end - 1].text.size();
  }

  // Whether the * or / at this place has a constant on the side where that keeps it linear.
  bool scales_linearly(std::size_t at) const {
    if (has_numeral(at + 1) || is(at + 1, "rules")) return true;
    std::size_t first = at;
    while (has_numeral(first - 1) || is(first - 1, ".")) --first;
    return is(at, "*") && first < at && !is(first - 1, "*") && !is(first - 1, "/");
  }

  void read_other() {
    const Token& token = tokens_[at_];
    const bool divides = token.is("/") && !is(at_ - 1, "/") && !is(at_ + 1, "/");
    const bool is_decimal =
        (token.is(".") && has_numeral(at_ + 1)) || (is_numeral(token) && token.text.ends_with('e'));
    result_.has_fractions |= divides || is_decimal || token.is("^");
    result_.is_linear &= token.is("*") || token.is("/")
                             ? scales_linearly(at_)
                             : is_numeral(token) || (token.kind == Token::Kind::symbol &&
                                                     is_among(token.text, "+ - ( ) ."));
    const bool shifts = is(at_ - 1, token.text) || is(at_ + 1, token.text);
    if (token.kind == Token::Kind::symbol && is_among(token.text, "== ~= < <= > >=") && !shifts)
      replace(at_, at_ + 1, fmt::format(" | _0 {} _0 | ", token.text));
    if (token.is("local") || token.is("for") || (token.is("(") && is(at_ - 1, "function"))) {
      for (std::size_t name = at_ + 1;
           name < tokens_.size() && (name == at_ + 1 || is(name - 1, ",")); name += 2)
        locals_.emplace_back(tokens_[name].text);
    }
    ++at_;
  }

  void read_name() {
    const std::string name(tokens_[at_].text);
    if (std::ranges::count(locals_, name) > 0) return skip_name();
    scope_.prepare(name);
    if (is_metric(name)) return read_metric(name);
    if (name == "rules") return read_rule();
    if (!is_among(name, "math string table ipairs pairs select tonumber tostring type"))
      refuse_name(name);
    const bool keeps_whole =
        at_ + 2 < tokens_.size() && is_among(tokens_[at_ + 2].text, "abs ceil floor fmod max min");
    result_.has_fractions |= name == "math" && !keeps_whole;
    if (name == "math" && (is(at_ + 2, "floor") || is(at_ + 2, "ceil"))) {
      // 0.29 * 100 is just under 29 in floating point.
      replace(at_, at_ + 3,
              fmt::format("(function(x) local n = math.floor(x + 0.5) return x | _0 == _0 | n and "
                          "n + 0.0 or math.{}(x) + 0.0 end)",
                          tokens_[at_ + 2].text));
    }
    skip_name();
  }

  void skip_name() {
    result_.is_linear = false;
    ++at_;
  }

  [[noreturn]] void refuse_name(const std::string& name) const {
    if (is(at_ + 1, "(") && is_among(name, "abs ceil exp floor log max min sqrt"))
      throw InputError(place_, fmt::format("unknown function {}; Lua writes it as math.{}",
                                           in_quotes(name), name));
    if (find_name(name, {"and", "or", "not", "true", "false"}))
      throw InputError(place_, fmt::format("Lua writes {} in small letters", in_quotes(name)));
    if (scope_.rules.find(name) != nullptr)
      throw InputError(place_, fmt::format("{} is a rule and not a metric; write rules.{}",
                                           in_quotes(name), name));
    Names families;
    for (const Metric& metric : scope_.measures.metrics) {
      const std::string family = unindexed(metric.name);
      if (metric.kind != MetricKind::solved && !find_name(family, families))
        families.push_back(family);
    }
    throw InputError(place_, unknown_name("metric", name, families));
  }

  void read_rule() {
    const Names rules = [&] {
      Names keys;
      for (const Value& rule : scope_.rules.entries()) keys.push_back(rule.key);
      return keys;
    }();
    const std::string name(at_ + 2 < tokens_.size() && is(at_ + 1, ".") ? tokens_[at_ + 2].text
                                                                        : "");
    if (std::ranges::count(rules, name) == 0)
      throw InputError(place_, unknown_name("rule", name, rules));
    result_.has_fractions |= scope_.rules.find(name)->as<std::int64_t>() == nullptr;
    at_ += 3;
  }

  bool is_metric(const std::string& name) const {
    const auto index = index_at(at_ + 1);  // the part of a ratio is in no family
    return scope_.measures.find(name) || !members_of(name).empty() ||
           (index && scope_.measures.find(fmt::format("{}[{}]", name, index->first)));
  }

  std::vector<Metric> members_of(const std::string& family) const {
    std::vector<Metric> members;
    for (const Metric& metric : scope_.measures.metrics) {
      const bool is_inside =
          same_name(std::string_view(metric.name).substr(0, family.size() + 1), family + "[");
      if (is_inside || (same_name(metric.name, family) && !metric.index.empty()))
        members.push_back(metric);
    }
    return members;
  }

  // An index that is written out, as [2], ["ones"], [ones] or .ones, and the token after it.
  std::optional<std::pair<std::string, std::size_t>> index_at(std::size_t at) const {
    if (is(at, ".") && at + 1 < tokens_.size())
      return std::pair(std::string(tokens_[at + 1].text), at + 2);
    std::size_t close = at + 1;
    while (close < tokens_.size() && !is(close, "]") && !is(close, "[")) ++close;
    if (!is(at, "[") || !is(close, "]") || close == at + 1) return std::nullopt;
    std::string index;
    for (std::size_t inner = at + 1; inner < close; ++inner) index += tokens_[inner].text;
    return std::pair(same_name(index, "candidate") ? std::to_string(scope_.candidate + 1) : index,
                     close + 1);
  }

  // Whether the index between these tokens is a Lua expression, such as i or 3 - i.
  bool is_computed(std::size_t open, std::size_t end) const {
    return is(open, "[") && std::any_of(&tokens_[open], &tokens_[end - 1], [&](const Token& token) {
             const std::string word(token.text);
             return token.kind == Token::Kind::word &&
                    (std::ranges::count(locals_, word) > 0 || word == "rules" ||
                     scope_.measures.find(word));
           });
  }

  void read_metric(std::string id) {
    const std::size_t first = at_++;
    while (const auto index = index_at(at_)) {
      const std::string longer = fmt::format("{}[{}]", id, index->first);
      const auto found = scope_.measures.find(longer);
      if (!found && is_computed(at_, index->second)) break;
      if (!found && members_of(longer).empty()) refuse_index(id, index->first);
      id = found ? found->id() : longer;
      at_ = index->second;
    }
    const auto found = is(at_, "[") ? std::nullopt : scope_.measures.find(id);
    if (!found && !is(at_, "[")) {
      throw InputError(place_, fmt::format("{} needs an index, as in {}", in_quotes(id),
                                           members_of(id)[0].id()));
    }
    if (found) refuse_number_as_truth(*found, first);
    replace(first, at_, found ? parameter_for(*found) : table_for(id));
  }

  // Every number is true in Lua, even 0. One that may be nil can be tested so.
  void refuse_number_as_truth(const Metric& metric, std::size_t first) const {
    if (metric.kind != MetricKind::mean) return;
    if (const auto given = defined_by(metric, scope_.measures);
        given && given != scope_.measures.given)
      return;
    const bool starts_a_term =
        first == 0 || is(first - 1, "(") || is(first - 1, "and") || is(first - 1, "or");
    if (!is(first - 1, "not") && !(starts_a_term && is(at_, "and"))) return;
    throw InputError(place_, fmt::format("{0} is a number, and Lua takes every number as true; "
                                         "compare it, as in {0} == 0 or not ({0} > 3)",
                                         metric.id()));
  }

  [[noreturn]] void refuse_index(const std::string& id, const std::string& index) const {
    const std::string longer = fmt::format("{}[{}]", id, index);
    if (statistic_named(index))
      throw InputError(place_, fmt::format("{} is found from many games, and an expression reads "
                                           "one; write its value as a number",
                                           longer));
    if (index.find_first_of("<=>") != 0) scope_.measures.refuse_unknown(longer, place_);
    throw InputError(place_, fmt::format("in an expression, write {} as {} {}{}", longer, id,
                                         index[0] == '=' ? "=" : "", index));
  }

  std::string parameter_for(const Metric& metric) {
    if (metric.kind != MetricKind::chance && !is_numeric(metric, scope_.measures)) {
      const bool has_a_part = metric.kind == MetricKind::ratio && !metric.is_question;
      throw InputError(
          place_,
          fmt::format(
              "{} has no value in a single game, so an expression cannot read it{}", metric.id(),
              has_a_part ? "; it can read " + scope_.measures.variables[metric.variable].name
                         : ""));
    }
    std::vector<Metric>& read = result_.metrics;
    const std::size_t place = std::ranges::find(read, metric.id(), &Metric::id) - read.begin();
    if (place == read.size()) read.push_back(metric);
    if (read.size() > kMostMetricsRead)
      throw InputError(place_,
                       fmt::format("an expression may read at most {} metrics; split it in parts",
                                   kMostMetricsRead));
    return fmt::format("_{}", place + 1);
  }

  std::string table_for(const std::string& family) {
    result_.is_linear = false;
    Names entries;
    for (const Metric& member : members_of(family)) {
      if (same_name(member.name, family) && member.index.find('=') == std::string::npos)
        entries.push_back(
            fmt::format("[{}] = {}", as_lua_key(member.index), parameter_for(member)));
    }
    return "({" + join(entries) + "})";
  }

  lua::Source source_;
  std::vector<Token> tokens_;
  Place place_;
  const ExpressionScope& scope_;
  RewrittenExpression result_;
  Names locals_;
  std::size_t at_ = 0;      // in the tokens
  std::size_t copied_ = 0;  // of the text
};

}  // namespace

RewrittenExpression rewritten(const Value& expression, const ExpressionScope& scope) {
  return Rewriter(expression, scope).run();
}

bool follows_candidate(const Value& expression) {
  return lua::Source(expression).uses("candidate");
}

}  // namespace alea
