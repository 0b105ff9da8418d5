#include "alea/model/games/yahtzee/policy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "alea/model/keep.hpp"
#include "alea/model/script.hpp"

namespace alea::yahtzee {
namespace {

// A turn tends to stay with one face. With each face's hands side by side in a table, and those of
// two pairs apart, it waits for fewer cache lines.
std::pair<bool, int> neighbourhood(const Hand& dice) {
  const auto count = [&](int face) { return std::ranges::count(dice, face); };
  const auto paired = std::ranges::count(dice, 2, count);
  return {paired == 4, std::ranges::max(dice, {}, count)};
}

struct Numbering {
  Numbering() {
    for (int rank = 0; rank < kKeeps; ++rank) dice.push_back(index.hand(rank));
    std::ranges::stable_sort(std::span(dice).last(kHands), {}, neighbourhood);
    for (int number = 0; number < kKeeps; ++number) numbers[index.number(dice[number])] = number;
  }

  HandIndex index{kDice, kFaces};
  std::vector<Hand> dice;
  std::array<int, kKeeps> numbers{};
};

const Numbering& numbering() {
  static const Numbering made;
  return made;
}

int choose_at_random(const Situation& at, Luck& luck) {
  if (at.rolls_left > 0) return luck.below(kSubsets);
  std::array<int, kMostBoxes> allowed{};
  int count = 0;
  for (int box = 0; box < kMostBoxes; ++box) {
    allowed[count] = box;
    count += int{at.points[box] != kBarred};
  }
  return allowed[luck.below(count)];
}

class YahtzeeScript {
 public:
  YahtzeeScript(const Yahtzee& game, const Strategy& strategy,
                const std::function<ChoiceTable()>& stand_in)
      : script_(strategy, {"keep", "box"}, Script::Shown::if_written_as_a_field),
        names_(names_of(game.boxes)),
        keeps_(script_.defines("keep")),
        boxes_(script_.defines("box")) {
    if (!keeps_ || !boxes_) stand_in_ = std::make_shared<ChoiceTable>(stand_in());
  }

  Sight sight(bool of_keeps) const {
    return {.open = !of_keeps || !keeps_ || script_.sees("open") || script_.sees("points"),
            .upper = script_.sees("upper"),
            .yahtzee_scored = script_.sees("yahtzee_scored")};
  }

  int operator()(const Situation& at, Luck& /*luck*/) const {
    if (stand_in_ && !(at.rolls_left > 0 ? keeps_ : boxes_)) {
      return stand_in_->choice(at.card, at.hand, at.rolls_left);
    }
    if (at.rolls_left == 0) {
      return ask("box", at, [&](const auto& answer) { return read_box(answer, at); });
    }
    return ask("keep", at, [&](const auto& answer) {
      return static_cast<int>(read_kept_dice(answer, dice_of(at.hand)).to_ulong());
    });
  }

 private:
  // There are too many situations for the script to remember; whoever asks does that.
  template <class Read>
  int ask(const char* function, const Situation& at, const Read& read) const {
    lua::Field::Words open;
    lua::Field::NamedNumbers points;
    open.reserve(names_.size());
    points.reserve(names_.size());
    for (int box = 0; box < std::ssize(names_); ++box) {
      if (has(at.card.open, box)) open.emplace_back(names_[box]);
      if (at.points[box] != kBarred) points.emplace_back(names_[box], at.points[box]);
    }
    return script_.ask_afresh(function,
                              {script_dice(dice_of(at.hand)),
                               script_rolls_left(at.rolls_left),
                               {"open", std::move(open)},
                               {"points", std::move(points)},
                               {"upper", at.card.upper},
                               {"yahtzee_scored", at.card.yahtzee_scored}},
                              read);
  }

  int read_box(const Script::Answer& answer, const Situation& at) const {
    const auto* name = answer ? answer->as<std::string>() : nullptr;
    const auto box = name != nullptr ? find_name(*name, names_) : std::nullopt;
    if (box && at.points[*box] != kBarred) return static_cast<int>(*box);

    Names allowed;
    for (std::size_t each = 0; each < names_.size(); ++each) {
      if (at.points[each] != kBarred) allowed.push_back(fmt::format("\"{}\"", names_[each]));
    }
    std::string why;
    if (box) {
      why = has(at.card.open, static_cast<int>(*box)) ? "the joker rule forbids that box, so "
                                                      : "that box is filled, so ";
    }
    refuse_answer(answer,
                  fmt::format("{}return a box from s.points: {}", why, join_last(allowed, "or")));
  }

  Script script_;
  Names names_;
  bool keeps_;  // whether the script defines each function
  bool boxes_;
  std::shared_ptr<const ChoiceTable> stand_in_;
};

}  // namespace

const Hand& dice_numbered(int number) { return numbering().dice[number]; }

int number_of(const Hand& dice) { return numbering().numbers[numbering().index.number(dice)]; }

AskedPolicy random_policy() {
  return {.choose = choose_at_random, .boxes_see = {.open = true}, .is_random = true};
}

AskedPolicy scripted_policy(const Yahtzee& game, const Strategy& strategy,
                            const std::function<ChoiceTable()>& stand_in) {
  const YahtzeeScript script(game, strategy, stand_in);
  return {.choose = script, .keeps_see = script.sight(true), .boxes_see = script.sight(false)};
}

std::string situation_text(const Yahtzee& game, int hand, int rolls_left, const Scorecard& card) {
  std::string text = alea::situation_text({dice_of(hand), rolls_left});
  Names open;
  Names filled;
  for (int box = 0; box < game.box_count(); ++box) {
    if (has(game.in_play, box))
      (has(card.open, box) ? open : filled).push_back(game.boxes[box].name);
  }
  if (open.size() <= filled.size()) {
    text += fmt::format(" open=[{}]", join(open, ","));
  } else if (!filled.empty()) {
    text += fmt::format(" filled=[{}]", join(filled, ","));
  }
  if (card.upper > 0) text += fmt::format(" upper={}", card.upper);
  return card.yahtzee_scored ? text + " yahtzee_scored=true" : text;
}

}  // namespace alea::yahtzee
