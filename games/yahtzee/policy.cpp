#include "games/yahtzee/policy.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/keeping/keep_fields.hpp"
#include "script/script.hpp"

namespace alea::yahtzee {
namespace {

int choose_at_random(const Situation& at, Rng& rng) {
  if (at.rolls_left > 0) return rng.below(kSubsets);
  std::array<int, kMostBoxes> allowed{};
  int count = 0;
  for (int box = 0; box < kMostBoxes; ++box) {
    allowed[count] = box;
    count += int{at.points[box] != kBarred};
  }
  return allowed[rng.below(count)];
}

class YahtzeeScript {
 public:
  YahtzeeScript(const Yahtzee& game, const Strategy& strategy,
                const std::function<ChoiceTable()>& fallback)
      : script_(strategy, {"keep", "box"}, Script::Shown::if_written_as_a_field),
        names_(names_of(game.boxes)),
        keeps_(script_.defines("keep")),
        boxes_(script_.defines("box")) {
    script_.warn_of_misspelt({.what = "box", .names = names_, .sets = {"open", "points"}});
    if (!keeps_ || !boxes_) fallback_ = std::make_shared<ChoiceTable>(fallback());
  }

  bool mixes() const { return script_.mixes(); }

  Visibility visible_to_keeps() const {
    return {.open = !keeps_ || script_.sees("open") || script_.sees("points"),
            .upper = script_.sees("upper"),
            .yahtzee_scored = script_.sees("yahtzee_scored")};
  }

  std::shared_ptr<const ChoiceTable> table_of_keeps() const { return keeps_ ? nullptr : fallback_; }
  std::shared_ptr<const ChoiceTable> table_of_boxes() const { return boxes_ ? nullptr : fallback_; }

  int operator()(const Situation& at, Rng& rng) const {
    if (fallback_ && !(at.rolls_left > 0 ? keeps_ : boxes_)) {
      return fallback_->choice(at.card, at.hand, at.rolls_left);
    }
    if (at.rolls_left == 0) {
      return ask("box", at, rng, [&](const auto& answer) { return read_box(answer, at); });
    }
    return ask("keep", at, rng, [&](const auto& answer) {
      return static_cast<int>(read_kept_dice(answer, dice_of(at.hand)).to_ulong());
    });
  }

 private:
  template <class Read>
  int ask(const char* function, const Situation& at, Rng& rng, const Read& read) const {
    BoxSet allowed = 0;
    for (int box = 0; box < std::ssize(names_); ++box)
      allowed |= at.points[box] != kBarred ? only(box) : 0;
    const std::array<lua::Field, 6> fields = {{
        script_dice(dice_of(at.hand)),
        script_rolls_left(at.rolls_left),
        {"open", lua::Field::Words{names_, at.card.open}},
        {"points", lua::Field::NamedNumbers{{names_, allowed}, at.points.data()},
         at.rolls_left == 0},
        {"upper", at.card.upper},
        {"yahtzee_scored", at.card.yahtzee_scored},
    }};
    return script_.ask(function, lua::Situation(fields), rng, read);
  }

  int read_box(const Script::Answer& answer, const Situation& at) const {
    const auto* name = answer ? answer->as<std::string>() : nullptr;
    const auto spelt_so = name != nullptr ? std::ranges::find(names_, *name) : names_.end();
    std::optional<std::size_t> box = spelt_so - names_.begin();
    if (spelt_so == names_.end()) box = name != nullptr ? find_name(*name, names_) : std::nullopt;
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
  std::shared_ptr<const ChoiceTable> fallback_;
};

}  // namespace

CallbackPolicy random_policy() {
  return {.choose = choose_at_random, .boxes_see = {.open = true}, .is_random = true};
}

CallbackPolicy scripted_policy(const Yahtzee& game, const Strategy& strategy,
                               const std::function<ChoiceTable()>& fallback) {
  const YahtzeeScript script(game, strategy, fallback);
  CallbackPolicy policy{script, script.visible_to_keeps(), script.visible_to_keeps()};
  policy.boxes_see.open = true;
  policy.is_random = script.mixes();
  policy.is_a_script = true;
  policy.keeps_from = script.table_of_keeps();
  policy.boxes_from = script.table_of_boxes();
  return policy;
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
