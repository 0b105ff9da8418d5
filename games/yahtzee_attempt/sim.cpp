#include "games/yahtzee_attempt/sim.hpp"

#include <fmt/format.h>

#include <array>

#include "games/keeping/sim/cup.hpp"

namespace alea::sim {
namespace {

// The sizes of the groups of equal faces.
class Groups {
 public:
  explicit Groups(const Hand& hand) {
    int previous = 0;
    for (const int face : hand) {
      count_ += face != previous ? 1 : 0;
      ++sizes_[count_ - 1];
      previous = face;
    }
  }

  std::span<const int> sizes() const { return std::span(sizes_).first(count_); }
  int largest() const { return std::ranges::max(sizes()); }
  bool has(int size) const { return std::ranges::count(sizes(), size) > 0; }

 private:
  std::array<int, Attempt::kMostAttemptDice> sizes_{};
  std::size_t count_ = 0;
};

bool has_alike(const Hand& hand, int count) {
  bool found = false;
  for (int i = count - 1; i < hand.size(); ++i) found |= hand[i] == hand[i - count + 1];
  return found;
}

bool has_run(const Hand& hand, int length) {
  int run = 1;
  for (int i = 1; i < hand.size() && run < length; ++i) {
    const int gap = hand[i] - hand[i - 1];
    run = gap > 1 ? 1 : run + gap;
  }
  return run >= length;
}

bool shows(Attempt::Goal goal, const Hand& hand) {
  switch (goal) {
    case Attempt::Goal::yahtzee:
      return has_alike(hand, hand.size());
    case Attempt::Goal::four_of_a_kind:
      return has_alike(hand, 4);
    case Attempt::Goal::three_of_a_kind:
      return has_alike(hand, 3);
    case Attempt::Goal::full_house: {
      const Groups groups(hand);
      return groups.has(3) && groups.has(2);
    }
    case Attempt::Goal::small_straight:
      return has_run(hand, 4);
    case Attempt::Goal::large_straight:
      return has_run(hand, 5);
  }
  return false;
}

struct FinalDice {
  int pattern;
  int largest_group;
};

auto goal_fact(const Attempt& game, const auto& cup) {
  return cup.fact([goal = game.goal](const Hand& hand) { return std::uint8_t{shows(goal, hand)}; });
}

auto final_dice_fact(const Attempt& game, const auto& cup) {
  return cup.fact([patterns = game.patterns](const Hand& hand) {
    const Groups groups(hand);
    return FinalDice{patterns.number(groups.sizes()), groups.largest()};
  });
}

// A step is one roll and the keep that follows it. Unlimited rolls are counted as they are made,
// outside the state, which keeps the states finite.
template <class Cup>
class AttemptRules {
 public:
  enum Status : std::uint16_t { kRolling, kSucceeded, kFailed };

  struct State {
    Cup::Held held{};
    Status status = kRolling;
    int rolls_made = 0;
    int note = 0;
  };

  AttemptRules(const Attempt& game, KeepPolicy policy, Cup cup)
      : rolls_(game.rolls),
        policy_(std::move(policy)),
        cup_(std::move(cup)),
        shows_goal_(goal_fact(game, cup_)),
        final_dice_(final_dice_fact(game, cup_)) {}

  std::uint32_t draw_width() const { return cup_.draw_width(); }
  static State start() { return {}; }
  static bool over(const State& state) { return state.status != kRolling; }

  template <class Dice, class Sink>
  void step(State& state, Dice& dice, Sink& sink) const {
    cup_.roll(state.held, dice);
    int rolls_left = kUnlimited;
    if (limited()) {
      rolls_left = rolls_ - ++state.rolls_made;
    } else {
      sink.add(Attempt::kRolls, 1);
    }
    const auto narrate = [&](const auto& outcome) {
      sink.say(
          [&] { return fmt::format("Rolls {}{}.", to_string(cup_.hand(state.held)), outcome()); });
    };
    if (shows_goal_(state.held) != 0) {
      state.status = kSucceeded;
      narrate([] { return ": the goal is reached"; });
    } else if (rolls_left == 0) {
      state.status = kFailed;
      narrate([] { return ": the rolls are used up"; });
    } else {
      const Keep keep = policy_(cup_.situation(state.held, rolls_left, state.note), dice.rng());
      narrate([&] { return ", keeps " + to_string(cup_.hand(state.held).only(keep.dice)); });
      cup_.keep(state.held, keep.dice);
      state.note = keep.note;
    }
  }

  template <class Sink>
  void finish(const State& state, Sink& sink) const {
    const FinalDice last = final_dice_(state.held);
    sink.add(Attempt::kPattern, last.pattern);
    sink.add(Attempt::kGroup, last.largest_group);
    if (!limited()) return;
    sink.add(Attempt::kRolls, state.rolls_made);
    sink.add(Attempt::kSuccessRoll, state.status == kSucceeded ? state.rolls_made : 0);
  }

 private:
  bool limited() const { return rolls_ != kUnlimited; }

  int rolls_;
  KeepPolicy policy_;
  Cup cup_;
  decltype(goal_fact(std::declval<Attempt>(), cup_)) shows_goal_;
  decltype(final_dice_fact(std::declval<Attempt>(), cup_)) final_dice_;
};

}  // namespace

std::unique_ptr<Simulator> simulator(const Attempt& game, const KeepPolicy& policy,
                                     const Measures& measures) {
  const auto rules_with = [&](auto cup) { return AttemptRules(game, policy, std::move(cup)); };
  return simulator_with_a_cup(game.dice, game.die, rules_with, measures);
}

}  // namespace alea::sim
