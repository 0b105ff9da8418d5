#include "games/custom/outcomes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace alea {
namespace {

// A step that goes deeper is most likely a loop that only the dice can end.
constexpr std::size_t kMostForksInAStep = 200;
constexpr double kMostOutcomesOfAStep = 1e6;
// A step is paused at a choice with this many options. Rebuilding the list of options for each of
// them would take quadratic time.
constexpr std::int64_t kOptionsWorthAPause = 500;
// The workers share the budget, so paying for each replay would keep them waiting for each other.
constexpr std::uint64_t kReplaysPaidAtOnce = 64;

// Enumerates a step's outcomes depth first: each replay takes the same branches as the previous
// one, up to the last fork that has a branch left.
class Replayer final : public ActionSource {
 public:
  Replayer(const CustomGame& game, std::span<const CustomPolicy> seats, StepLimit limit,
           Outcomes& outcomes)
      : game_(game),
        seats_(seats),
        limit_(limit),
        outcomes_(outcomes),
        step_(game.scores, *this, std::max(log_for(seats), Step::Log::moves)),
        stepper_(game.stepper(seats, true)) {}

  void add_step(std::string_view state, std::uint32_t number, ReplayBudget& budget) {
    state_ = number;
    const NumberedState from = NumberedState::of(state, limit_);
    from_ = from.state;
    step_number_ = from.number;
    std::optional<std::uint32_t> root;
    for (double replays = 1; !root; ++replays) {
      if (replays > kMostOutcomesOfAStep) refuse_wide_step();
      replay();
      if (!is_sandboxed_) replay_and_compare();
      unpaid_.replays += 1;
      unpaid_.bytes += next_.size();
      if (unpaid_.replays == kReplaysPaidAtOnce) pay(budget);
      root = next_branch(add_leaf());
    }
    if ((*root & Outcomes::kLeaf) != 0) root = add_node({.kind = Kind::pass}, {&*root, 1});
    outcomes_.roots.push_back(*root);
  }

  void pay(ReplayBudget& budget) {
    const auto [replays, bytes] = std::exchange(unpaid_, {});
    budget.spend(replays, bytes);
  }

  // Equal faces share one replay.
  int roll(const Items& faces) override {
    const bool is_new = used_ == forks_.size();
    Fork& here = fork({.kind = Kind::die}, faces.count);
    if (is_new && faces.may_repeat()) sort_faces(faces, here);
    return (here.kinds.empty() ? static_cast<int>(here.taken) : here.kinds[here.taken]) + 1;
  }

  void roll_dice(const Items& die, std::span<int> faces) override {
    const auto count = static_cast<int>(faces.size());
    const Dice* known = used_ < forks_.size() ? forks_[used_].dice : nullptr;
    if (known != nullptr && (known->count != count || known->sides != die.count))
      refuse_impure_step();
    const Dice& dice = known != nullptr ? *known : dice_of(count, die);
    Fork& here = fork({.kind = Kind::die}, dice.hands);
    here.dice = &dice;
    std::ranges::transform(dice.index.hand(dice.index.first(count) + here.taken), faces.begin(),
                           [&](int run) { return dice.runs[run - 1]; });
  }

  int choose(const Question& question) override {
    const CustomPolicy& policy = seats_[question.seat];
    StateSpace::Node node = {.kind = Kind::decided,
                             .seat = static_cast<std::uint8_t>(question.seat)};
    if (policy.kind == CustomPolicy::Kind::decided) {
      if (used_ == forks_.size()) node.detail = policy.choose(question);
      return static_cast<int>(fork(node, 1).node.detail);
    }
    node.kind = policy.kind == CustomPolicy::Kind::open ? Kind::open : Kind::random;
    const bool is_new = used_ == forks_.size();
    Fork& here = fork(node, question.options.count);
    if (is_new && question.options.count >= kOptionsWorthAPause)
      here.pause_after = question.so_far.moves.size();
    return static_cast<int>(here.taken);
  }

 private:
  using Kind = StateSpace::Kind;

  // Dice that are rolled together. Their order does not matter, so a replay is needed only for each
  // hand.
  struct Dice {
    HandIndex index;  // its faces are the runs of equal faces
    int count;
    int sides;
    std::size_t hands;
    std::vector<int> runs;
    std::vector<std::uint32_t> with_face;  // by smaller hand and face: the hand that they make
  };

  struct Fork {
    StateSpace::Node node;
    std::size_t branches;
    std::size_t first_target;  // in targets_
    std::uint32_t taken = 0;
    const Dice* dice = nullptr;
    std::vector<int> kinds;     // for a die with repeated faces: the first of each kind
    std::vector<int> kinds_of;  // by face
    std::optional<std::size_t> pause_after;  // a number of moves; cleared once tried
    std::unique_ptr<PausedStep> paused;
  };

  static void sort_faces(const Items& faces, Fork& die) {
    for (int face = 0; face < faces.count; ++face) {
      const auto kind =
          std::ranges::find_if(die.kinds, [&](int first) { return faces.same(first, face); });
      die.kinds_of.push_back(static_cast<int>(kind - die.kinds.begin()));
      if (kind == die.kinds.end()) die.kinds.push_back(face);
    }
  }

  // Plays the rest of the step from its last wide choice, if it has one and can.
  bool resume() {
    std::size_t wide = forks_.size();
    while (wide > 0 && !forks_[wide - 1].pause_after && !forks_[wide - 1].paused) --wide;
    if (wide-- == 0) return false;
    if (const auto moves = std::exchange(forks_[wide].pause_after, std::nullopt)) {
      used_ = 0;
      auto paused = step_.pause(*game_.model, from_, *moves);
      forks_[wide].paused = std::move(paused);
    }
    used_ = wide;
    if (forks_[wide].paused && !forks_[wide].paused->resume(step_)) forks_[wide].paused.reset();
    return forks_[wide].paused != nullptr;
  }

  void replay() {
    if (resume()) {
      step_.apply_max_steps();
      next_ = step_.over() ? std::string_view() : step_.state;
    } else {
      stepper_->attempt([this] {
        used_ = 0;
        stepper_->go_to(from_, step_number_);
        stepper_->play(step_);
        next_ = step_.over() ? std::string_view() : stepper_->state();
      });
    }
    if (used_ < forks_.size()) refuse_impure_step();
  }

  void replay_and_compare() {
    const auto first =
        std::tuple(std::string(next_), step_.recorded(), step_.over(), forks_.size());
    replay();
    if (first != std::tuple(next_, step_.recorded(), step_.over(), forks_.size()))
      refuse_impure_step();
  }

  Fork& fork(const StateSpace::Node& node, std::size_t branches) {
    if (used_ == kMostForksInAStep) {
      refuse_step(fmt::format("can roll or choose more than {} times", kMostForksInAStep),
                  "where it loops until the dice say stop, make each roll a step of its own");
    }
    if (used_ == forks_.size()) forks_.push_back({node, branches, targets_.size()});
    Fork& here = forks_[used_++];
    if (here.node.kind != node.kind || here.branches != branches) refuse_impure_step();
    return here;
  }

  const Dice& dice_of(int count, const Items& die) {
    const auto sides = static_cast<int>(die.count);
    const std::vector<int> runs =
        game_.definition->is_legacy ? runs_of_equal_faces(Items(sides)) : runs_of_equal_faces(die);
    if (const auto known = dice_.find({count, sides, runs}); known != dice_.end())
      return known->second;
    const double hands = HandIndex::count(count, static_cast<int>(runs.size()));
    if (hands * sides > 10 * kMostOutcomesOfAStep) refuse_wide_step();
    Dice dice = {HandIndex(count, static_cast<int>(runs.size())), count, sides,
                 static_cast<std::size_t>(hands), runs};
    for (std::uint32_t smaller = 0; smaller < dice.index.first(count); ++smaller) {
      for (int face = 1; face <= sides; ++face) {
        Hand hand = dice.index.hand(smaller);
        hand.add(static_cast<int>(std::ranges::upper_bound(runs, face) - runs.begin()));
        dice.with_face.push_back(dice.index.number(hand));
      }
    }
    return dice_.emplace(std::tuple(count, sides, runs), std::move(dice)).first->second;
  }

  std::uint32_t add_leaf() {
    if (limit_ == StepLimit::in_state)
      next_ = numbered_ = NumberedState{next_, step_number_ + 1}.bytes();
    outcomes_.states += next_;
    outcomes_.records.insert(outcomes_.records.end(), step_.recorded().begin(),
                             step_.recorded().end());
    outcomes_.leaves.push_back({outcomes_.states.size(), outcomes_.records.size(),
                                StateSet::hash_of(next_), step_.over()});
    return static_cast<std::uint32_t>(outcomes_.leaves.size() - 1) | Outcomes::kLeaf;
  }

  std::uint32_t add_node(StateSpace::Node node, std::span<const std::uint32_t> targets) {
    node.state = state_;
    node.first_edge = static_cast<std::uint32_t>(outcomes_.edges.size());
    node.edge_count = static_cast<std::uint16_t>(targets.size());
    outcomes_.edges.insert(outcomes_.edges.end(), targets.begin(), targets.end());
    outcomes_.nodes.push_back(node);
    return static_cast<std::uint32_t>(outcomes_.nodes.size() - 1);
  }

  // A node for each hand that is still short of dice, the fullest first.
  std::uint32_t add_dice(const Dice& dice, std::span<const std::uint32_t> of_full_hands) {
    std::vector<std::uint32_t> of_hand(dice.index.first(dice.count));
    of_hand.insert(of_hand.end(), of_full_hands.begin(), of_full_hands.end());
    std::vector<std::uint32_t> targets(dice.sides);
    for (std::size_t hand = dice.index.first(dice.count); hand-- > 0;) {
      for (std::size_t face = 0; face < targets.size(); ++face)
        targets[face] = of_hand[dice.with_face[(hand * targets.size()) + face]];
      of_hand[hand] = add_node({.kind = Kind::die}, targets);
    }
    return of_hand[0];
  }

  // Records where the last replay led, and moves on to the next branch. Returns the step's root
  // node once every fork is finished.
  std::optional<std::uint32_t> next_branch(std::uint32_t target) {
    for (; !forks_.empty(); forks_.pop_back()) {
      Fork& last = forks_.back();
      targets_.push_back(target);
      if (++last.taken < (last.kinds.empty() ? last.branches : last.kinds.size()))
        return std::nullopt;
      for (const int kind : last.kinds_of) targets_.push_back(targets_[last.first_target + kind]);
      const auto targets = std::span(targets_).last(last.branches);
      target = last.dice != nullptr ? add_dice(*last.dice, targets) : add_node(last.node, targets);
      targets_.resize(last.first_target);
    }
    return target;
  }

  [[noreturn]] void refuse_step(const std::string& why, const std::string& remedy) const {
    throw TooLarge(fmt::format("too large to list in full: the step from {} {}; {}",
                               game_.state_text(from_), why, remedy));
  }

  [[noreturn]] void refuse_wide_step() const {
    refuse_step("has too many outcomes",
                "roll fewer dice in a step, or use roll_dice() where their order does not matter");
  }

  [[noreturn]] void refuse_impure_step() const {
    throw InputError(fmt::format(
        "the step from {} went differently when it was played again with the same "
        "dice; a step may depend only on the state, the rules, the dice and the choices",
        game_.state_text(from_)));
  }

  const CustomGame& game_;
  std::span<const CustomPolicy> seats_;
  StepLimit limit_;
  Outcomes& outcomes_;
  Step step_;
  std::unique_ptr<Stepper> stepper_;
  bool is_sandboxed_ = game_.model->is_sandboxed();
  std::uint32_t state_ = 0;
  std::string_view from_;
  int step_number_ = 0;  // always 0 unless the states hold it
  std::string numbered_;
  std::string_view next_;  // where the last replay led; empty if the game ended
  struct {
    std::uint64_t replays = 0;
    std::size_t bytes = 0;
  } unpaid_;
  std::vector<Fork> forks_;
  std::size_t used_ = 0;                // of the forks, in this replay
  std::vector<std::uint32_t> targets_;  // of the branches that are done, fork after fork
  std::map<std::tuple<int, int, std::vector<int>>, Dice> dice_;
};

}  // namespace

Outcomes outcomes_of(const CustomGame& game, std::span<const CustomPolicy> seats,
                     std::span<const std::string_view> states, std::size_t first, StepLimit limit,
                     ReplayBudget& budget) {
  Outcomes outcomes;
  Replayer replayer(game, seats, limit, outcomes);
  for (const std::string_view state : states)
    replayer.add_step(state, static_cast<std::uint32_t>(first++), budget);
  replayer.pay(budget);
  return outcomes;
}

}  // namespace alea
