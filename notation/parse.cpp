#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "notation/grammar.hpp"
#include "notation/letters.hpp"
#include "notation/limits.hpp"
#include "notation/notation.hpp"

namespace alea::notation {
namespace {

// What is likely meant by the text that is left over.
const char* advice_on_rest(std::string_view rest) {
  if (rest[0] == ')') return "this closes nothing; take it out, or add a (";
  if (rest[0] == '.') return "only whole numbers are allowed; for half of a roll, write / 2";
  if (rest[0] == 'x') return "write * to multiply, or ! for dice that explode";
  if (rest[0] == 'd')
    return "write dl1 to drop the lowest die, or (1d4)d6 for a rolled number of dice";
  if (rest.find_first_of("<=>") == 0) return "put the first comparison in ( ) to compare it again";
  if (rest.find_first_of("kr!") == 0 || rest.starts_with("cs"))
    return "this must come straight after dice, as in 2d20kh1 + 5";
  return "expected + - * /, a comparison, or the end; dice may be followed by kh, kl, dh, dl, !, "
         "!!, r, ro, cs or df";
}

// Each function takes the letters that a rule of the grammar has matched.
class Builder {
 public:
  using Text = std::string_view;

  Builder(Notation& built, const PlainLetters& plain) : built_(built), plain_(plain) {}

  void on(grammar::NoEnd /*rule*/, Text at) const {
    refuse(at, advice_on_rest(Text(plain_.text).substr(offset_of(at))));
  }
  template <std::derived_from<grammar::Missing> Rule>
  void on(Rule /*rule*/, Text at) const {
    refuse(at, Rule::kWhy);
  }

  void on(grammar::Opening /*rule*/, Text at) {
    if (++depth_ > kDeepestNesting)
      refuse(at, fmt::format("brackets may be nested {} deep; use fewer", kDeepestNesting));
  }
  void on(grammar::Closing /*rule*/, Text /*at*/) {
    --depth_;
    closed_at_ = built_.operations.size();
  }

  void on(grammar::Number /*rule*/, Text digits) {
    add(Operator::number, digits).number = whole(digits);
  }
  void on(grammar::OneDie /*rule*/, Text at) { add(Operator::number, at).number = 1; }
  void on(grammar::Least /*rule*/, Text at) { add(Operator::min, at); }
  void on(grammar::Greatest /*rule*/, Text at) { add(Operator::max, at); }
  void on(grammar::Negation /*rule*/, Text at) { add(Operator::negate, at); }
  void on(grammar::TimesOrOver /*rule*/, Text at) {
    add(at[0] == '*' ? Operator::multiply : Operator::divide, at);
  }
  void on(grammar::PlusOrMinus /*rule*/, Text at) {
    add(at[0] == '+' ? Operator::add : Operator::subtract, at);
  }
  void on(grammar::Comparison /*rule*/, Text at) {
    note_comparison(at);
    add(relation_of(at), at);
  }

  void on(grammar::D /*rule*/, Text at) { add(Operator::pool, at); }
  void on(grammar::Dice /*rule*/, Text dice) {
    const std::string_view before = Text(plain_.text).substr(0, offset_of(dice));
    built_.operations.back().text =
        std::string(before.substr(before.find_last_not_of("0123456789") + 1)).append(dice);
  }
  void on(grammar::ListedFace /*rule*/, Text face) {
    pool().listed.push_back(whole(face));
    ++pool().sides;
  }
  void on(grammar::Sides /*rule*/, Text sides) {
    if (sides == "f") pool().listed = {-1, 0, 1};
    std::int64_t count = sides == "f" ? 3 : 100;
    if (sides != "f" && sides != "%") count = whole(sides);
    if (count < 1 || count > kMostSides)
      refuse(sides, fmt::format("a die has from 1 to {} sides", with_commas(kMostSides)));
    pool().sides = static_cast<int>(count);
  }

  void on(grammar::Explode /*rule*/, Text marks) {
    if (pool().explosion != Explosion::none)
      refuse(marks, "dice explode in one way only; give one ! or !!");
    pool().explosion = marks.size() == 1 ? Explosion::adds_a_die : Explosion::compounds;
    pool().exploding = {pool().listed.empty() ? pool().sides : std::ranges::max(pool().listed)};
  }
  void on(grammar::Exploding /*rule*/, Text condition) {
    pool().exploding = match_of(condition);
    const std::size_t at = offset_of(condition);
    const bool stands_apart = plain_.columns[at] > plain_.columns[at - 1] + 1;
    if (stands_apart || condition[0] == '=' || !shows_any(pool(), pool().exploding))
      note(
          fmt::format("!{0} says which faces explode{1}. To compare the total, put the dice in "
                      "brackets, as in (2d6!) >= 10.",
                      condition, shows_any(pool(), pool().exploding) ? "" : ", and none does"));
  }
  void on(grammar::Reroll /*rule*/, Text reroll) {
    const bool once = reroll[1] == 'o';
    if (!pool().rerolled.empty() && once != pool().rerolls_once)
      refuse(reroll, "r and ro do not go together; use one of them");
    pool().rerolls_once = once;
    if (!shows_any(pool(), pool().rerolled.emplace_back(match_of(reroll.substr(once ? 2 : 1)))))
      note(fmt::format("{} matches no face, so it changes nothing.", reroll));
  }
  void on(grammar::Select /*rule*/, Text selection) {
    const std::size_t digits = selection.find_first_not_of("kdhl");
    pool().selections.push_back(
        {.keeps = selection[0] == 'k',
         .highest = selection.find('l') == Text::npos,
         .count = digits == Text::npos ? 1 : whole(selection.substr(digits))});
  }
  void on(grammar::Successes /*rule*/, Text count) {
    if (pool().successes) refuse(count, "give cs only once");
    pool().successes = match_of(count.substr(2));
  }
  void on(grammar::Failures /*rule*/, Text count) {
    if (!pool().successes || pool().failures)
      refuse(count, "df comes once, after cs, as in 10d10cs>=7df1");
    pool().failures = match_of(count.substr(2));
  }

 private:
  std::size_t offset_of(Text part) const { return part.data() - plain_.text.data(); }
  [[noreturn]] void refuse(Text at, const std::string& why) const {
    built_.refuse(plain_.columns[offset_of(at)], why);
  }
  void note(std::string text) {
    if (std::ranges::count(built_.notes, text) == 0) built_.notes.push_back(std::move(text));
  }

  Operation& add(Operator op, Text at) {
    return built_.operations.emplace_back(Operation{op, plain_.columns[offset_of(at)]});
  }
  Pool& pool() { return built_.operations.back().pool; }

  std::int64_t whole(Text digits) const {
    std::int64_t number = 0;
    const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (read.ec != std::errc() || number > kLargestValue || number < -kLargestValue)
      refuse(digits, "this number is over 10^15; use a smaller one");
    return number;
  }

  static Operator relation_of(Text text) {
    if (text.starts_with(">=")) return Operator::at_least;
    if (text.starts_with("<=")) return Operator::at_most;
    if (text.starts_with('>')) return Operator::greater;
    return text.starts_with('<') ? Operator::less : Operator::equal;
  }

  Match match_of(Text condition) const {
    const std::int64_t bound = whole(condition.substr(condition.find_first_not_of("<=>")));
    switch (relation_of(condition)) {
      case Operator::at_least:
        return {.least = bound};
      case Operator::greater:
        return {.least = bound + 1};
      case Operator::at_most:
        return {.most = bound};
      case Operator::less:
        return {.most = bound - 1};
      default:
        return {bound, bound};
    }
  }

  static bool shows_any(const Pool& dice, const Match& match) {
    if (dice.listed.empty()) return match.least <= dice.sides && match.most >= 1;
    return std::ranges::any_of(dice.listed, [&](std::int64_t face) { return match.has(face); });
  }

  // For a single die the two readings are the same.
  void note_comparison(Text comparison) {
    const std::vector<Operation>& all = built_.operations;
    if (all.size() < 3 || closed_at_ == all.size() - 1) return;
    const Operation& count = all[all.size() - 3];
    const Operation& dice = all[all.size() - 2];
    const Operation& bound = all.back();
    if (dice.op != Operator::pool || bound.op != Operator::number || dice.pool.successes) return;
    const auto keeps_one = [](const Selection& each) { return each.keeps && each.count == 1; };
    const bool is_one_die = (count.op == Operator::number && count.number == 1) ||
                            std::ranges::any_of(dice.pool.selections, keeps_one);
    if (is_one_die || !shows_any(dice.pool, {bound.number, bound.number})) return;
    note(
        fmt::format("{0} compares the total of the dice, and gives 1 or 0. To count the dice that "
                    "match, write cs{0}.",
                    comparison));
  }

  Notation& built_;
  const PlainLetters& plain_;
  int depth_ = 0;
  std::size_t closed_at_ = 0;  // how many operations there were at the last )
};

template <class Rule>
concept IsBuilt = requires(Builder builder) { builder.on(Rule(), std::string_view()); };

template <class Rule>
struct Action : tao::pegtl::nothing<Rule> {};

template <IsBuilt Rule>
struct Action<Rule> {
  static void apply(const auto& matched, Builder& builder) {
    builder.on(Rule(), matched.string_view());
  }
};

}  // namespace

Notation parse(std::string_view text, const Place& place) {
  if (text.size() > kLongestText) {
    throw InputError(place,
                     fmt::format("the roll has {}, and the limit is {}; make it shorter",
                                 counted(text.size(), "character"), with_commas(kLongestText)));
  }
  Notation notation{std::string(text), place};
  const PlainLetters plain = plain_letters(text);
  Builder builder(notation, plain);
  tao::pegtl::parse<grammar::Whole, Action>(
      tao::pegtl::memory_input(plain.text.data(), plain.text.size(), ""), builder);
  check_limits(notation);
  return notation;
}

}  // namespace alea::notation
