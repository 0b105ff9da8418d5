#include "alea/sim/games/attempt.hpp"

#include <fmt/core.h>

#include <array>

#include "alea/sim/games/roller.hpp"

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

// A step is one roll and the keep that follows it. Unlimited rolls are counted as they are made,
// outside the state, which keeps the states finite.
class AttemptRules {
 public:
  enum Status : std::uint16_t { kRolling, kSucceeded, kFailed };

  struct State {
    Hand hand;
    Status status = kRolling;
    int rolls_made = 0;
    int note = 0;
  };

  AttemptRules(const Attempt& game, KeepPolicy policy)
      : game_(game), policy_(std::move(policy)), roller_(game.dice, game.die) {}

  std::uint32_t draw_width() const { return roller_.draw_width(); }
  static State start() { return {}; }
  static bool over(const State& state) { return state.status != kRolling; }

  template <class Dice, class Sink>
  void step(State& state, Dice& dice, Sink& sink) const {
    roller_.roll(state.hand, dice);
    int rolls_left = kUnlimited;
    if (limited()) {
      rolls_left = game_.rolls - ++state.rolls_made;
    } else {
      sink.add(Attempt::kRolls, 1);
    }
    const auto narrate = [&](const auto& outcome) {
      sink.say([&] { return fmt::format("Rolls {}{}.", to_string(state.hand), outcome()); });
    };
    if (shows(game_.goal, state.hand)) {
      state.status = kSucceeded;
      narrate([] { return ": the goal is reached"; });
    } else if (rolls_left == 0) {
      state.status = kFailed;
      narrate([] { return ": the rolls are used up"; });
    } else {
      const Keep keep = policy_({state.hand, rolls_left, state.note}, dice.luck());
      narrate([&] { return ", keeps " + to_string(state.hand.only(keep.dice)); });
      state.hand.keep(keep.dice);
      state.note = keep.note;
    }
  }

  template <class Sink>
  void finish(const State& state, Sink& sink) const {
    const Groups groups(state.hand);
    sink.add(Attempt::kPattern, game_.patterns.number(groups.sizes()));
    sink.add(Attempt::kGroup, groups.largest());
    if (!limited()) return;
    sink.add(Attempt::kRolls, state.rolls_made);
    sink.add(Attempt::kSuccessRoll, state.status == kSucceeded ? state.rolls_made : 0);
  }

 private:
  bool limited() const { return game_.rolls != kUnlimited; }

  Attempt game_;
  KeepPolicy policy_;
  Roller roller_;
};

}  // namespace

std::unique_ptr<Simulator> simulator(const Attempt& game, const KeepPolicy& policy,
                                     const Measures& measures) {
  return make_simulator(AttemptRules(game, policy), measures);
}

}  // namespace alea::sim
