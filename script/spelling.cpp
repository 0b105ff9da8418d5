#include "script/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace alea::lua {
namespace {

class SpellingCheck {
 public:
  SpellingCheck(const Source& source, const Vocabulary& vocabulary)
      : vocabulary_(vocabulary), tokens_(source.tokens()) {
    for (const std::string& name : vocabulary.names) by_letters_.emplace(letters_of(name), name);
    by_letters_.erase("");
  }

  void check_script() {
    for (std::ptrdiff_t at = 0; at < std::ssize(tokens_); ++at) {
      const Token& token = tokens_[at];
      const bool is_text = token.kind == Token::Kind::text;
      // A text with an escape, a pattern or a format is no name.
      if (token.kind == Token::Kind::symbol ||
          token.text.find_first_of("\\%") != std::string_view::npos)
        continue;
      const std::string where = fmt::format("line {}", token.line);
      if (is_at(at - 1, is_text ? "[" : ".") && is_field(at - 2, vocabulary_.sets)) {
        if (!find_name(token.text, vocabulary_.names)) report_unknown(where, token.text);
      } else if (is_text && is_compared_with_a_field(at)) {
        if (!is_known(token.text)) report_unknown(where, token.text);
      } else if (is_text ? !is_at(at - 1, "return") : is_a_key(at)) {
        report_if_alike(where, token.text);
      }
    }
  }

  void check_param(const Value& value, const std::string& name) {
    if (const auto* text = value.as<std::string>()) report_if_alike("params." + name, *text);
    if (const auto* items = value.as<Value::List>()) {
      for (const Value& item : *items) check_param(item, name);
    }
    if (value.as<Value::Table>() == nullptr) return;
    for (const Value& entry : value.entries()) {
      report_if_alike("params." + name, entry.key);
      check_param(entry, name);
    }
  }

  Names findings;

 private:
  bool is_at(std::ptrdiff_t at, std::string_view text) const {
    return at >= 0 && at < std::ssize(tokens_) && tokens_[at].is(text);
  }

  // As in s.colour.
  bool is_field(std::ptrdiff_t at, const Names& fields) const {
    return is_at(at - 1, ".") && is_at(at - 2, "s") &&
           std::ranges::any_of(fields, [&](const std::string& name) { return is_at(at, name); });
  }

  bool is_comparison(std::ptrdiff_t at) const { return is_at(at, "==") || is_at(at, "~="); }

  bool is_compared_with_a_field(std::ptrdiff_t at) const {
    return (is_comparison(at - 1) && is_field(at - 2, vocabulary_.fields)) ||
           (is_comparison(at + 1) && is_field(at + 4, vocabulary_.fields));
  }

  // As in { dark_blue = 3 }.
  bool is_a_key(std::ptrdiff_t at) const {
    return (is_at(at - 1, "{") || is_at(at - 1, ",")) && is_at(at + 1, "=");
  }

  bool is_known(std::string_view name) const {
    return std::ranges::count(vocabulary_.names, name) > 0;
  }

  void report(const std::string& where, std::string_view name, const std::string& advice) {
    findings.push_back(fmt::format("{} has {}, which is no {} and never equals one{}", where,
                                   in_quotes(name), vocabulary_.what, advice));
  }

  void report_unknown(const std::string& where, std::string_view name) {
    const auto alike = by_letters_.find(letters_of(name));
    const auto meant =
        alike != by_letters_.end() ? alike->second : nearest_name(name, vocabulary_.names);
    report(where, name, meant ? "; write " + in_quotes(*meant) : "");
  }

  void report_if_alike(const std::string& where, std::string_view name) {
    if (by_letters_.contains(letters_of(name)) && !is_known(name)) report_unknown(where, name);
  }

  const Vocabulary& vocabulary_;
  std::vector<Token> tokens_;
  std::map<std::string, std::string> by_letters_;
};

}  // namespace

Names misspelt_names(const Source& source, const Value& params, const Vocabulary& vocabulary) {
  SpellingCheck check(source, vocabulary);
  check.check_script();
  for (const Value& param : params.entries()) check.check_param(param, param.key);
  return check.findings;
}

}  // namespace alea::lua
