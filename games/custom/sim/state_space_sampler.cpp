#include "games/custom/sim/state_space_sampler.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/custom/sim/direct.hpp"
#include "games/custom/sim/seeded_actions.hpp"
#include "sim/simulator.hpp"

namespace alea::sim {
namespace {

using NodeKind = StateSpace::Kind;

// By lottery: the later draws of a weighted roll, as far as a table follows them.
using LaterDraws = std::vector<std::vector<Weights>>;

LaterDraws later_draws_of(const StateSpace& space) {
  LaterDraws all(space.lotteries.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Weights& first = space.lotteries[i].draws[0].weights;
    double chance = first.undecided();
    while (chance >= kRareInATable) {
      all[i].push_back((all[i].empty() ? first : all[i].back()).rest());
      chance *= all[i].back().undecided();
    }
  }
  return all;
}

// Adapts a state space to the simulator's interface for rules. A step is one word of the dice, and
// all that follows it, up to the next roll.
class StateSpaceRules {
 public:
  struct State {
    StateSpace::Id node = 0;
    std::uint16_t draws = 0;  // of a weighted roll, that have left it undecided
    std::uint16_t block = 0;  // of a wide die, from 1, once that is rolled
  };

  StateSpaceRules(std::shared_ptr<const StateSpace> space, std::vector<Variable> variables)
      : space_(std::move(space)),
        later_(std::make_shared<LaterDraws>(later_draws_of(*space_))),
        variables_(std::move(variables)) {}

  static std::uint32_t draw_width() { return kCustomDrawWidth; }
  static State start() { return {}; }
  bool over(State at) const { return node_at(at).edge_count == 0; }
  bool is_rare(State at) const {
    return at.draws > 0 && at.draws > (*later_)[node_at(at).detail].size();
  }

  void step(State& at, auto& dice, auto& sink) const {
    step(at, dice, sink, [](StateSpace::Id) { return true; });
  }

  void finish(State at, auto& sink) const {
    if (node_at(at).kind == NodeKind::cut) sink.add(0, kLeftOut);
    for (const Amount& amount : record_at(at)) {
      if (!amount.is_point()) sink.add(amount.variable, amount.amount);
    }
  }

  const StateSpace& space() const { return *space_; }

  // It stops early if `goes_on`, which is told of each node that it comes to, says so.
  void step(State& at, auto& dice, auto& sink, const auto& goes_on) const {
    if (!advance_to_roll(at, dice, sink, goes_on)) return;
    const StateSpace::Node& node = node_at(at);
    const int edge =
        node.kind == NodeKind::die ? roll_part(at, node.edge_count, dice) : roll_weighted(at, dice);
    if (edge == kNotYet) return;
    at = {space_->edges_of(at.node)[edge]};
    if (goes_on(at.node)) advance_to_roll(at, dice, sink, goes_on);
  }

 private:
  static constexpr int kNotYet = -1;

  const StateSpace::Node& node_at(State at) const { return space_->nodes[at.node]; }
  const Record& record_at(State at) const { return space_->records[node_at(at).detail]; }

  // A side from 0, as SeededActions rolls it.
  static int roll_part(State& at, int sides, auto& dice) {
    const auto below = [&](int count) {
      const int side = dice.roll_fair(static_cast<int>(covering_sides(count))) - 1;
      return side < count ? side : kNotYet;
    };
    if (sides <= kSidesInABlock) return below(sides);
    if (at.block == 0) {
      at.block = static_cast<std::uint16_t>(below(blocks_in(sides)) + 1);
      return kNotYet;
    }
    const int side = ((std::exchange(at.block, 0) - 1) * kSidesInABlock) + below(kSidesInABlock);
    return side < sides ? side : kNotYet;
  }

  int roll_weighted(State& at, auto& dice) const {
    const Lottery& lottery = space_->lotteries[node_at(at).detail];
    const std::vector<Weights>& later = (*later_)[node_at(at).detail];
    const std::size_t known = std::min<std::size_t>(at.draws, later.size());
    const Weights* weights = known == 0 ? &lottery.draws[0].weights : &later[known - 1];
    std::optional<Weights> rare;
    for (std::size_t draw = known; draw < at.draws; ++draw) weights = &*(rare = weights->rest());

    const int slot = roll_part(at, weights->slots(), dice);
    if (slot == kNotYet) return kNotYet;
    const int outcome = weights->outcome(slot);
    if (outcome != Weights::kUndecided) return lottery.edge_of(outcome);
    ++at.draws;
    return kNotYet;
  }

  // Returns whether it came to one.
  bool advance_to_roll(State& at, auto& dice, auto& sink, const auto& goes_on) const {
    for (std::int64_t moves = 0; moves < kLongestGame; ++moves) {
      const StateSpace::Node& node = node_at(at);
      if (node.is_roll()) return true;
      if (node.records()) add_points(at, sink);
      if (node.edge_count == 0) return false;
      if (node.kind == NodeKind::pass) finish(at, sink);
      at.node = space_->edges_of(at.node)[edge_chosen(node, dice.rng())];
      if (!goes_on(at.node)) return false;
    }
    refuse_endless_game();
  }

  int edge_chosen(const StateSpace::Node& node, Rng& rng) const {
    if (node.kind != NodeKind::mixed)
      return node.kind == NodeKind::random ? rng.below(node.edge_count) : 0;
    const Lottery& lottery = space_->lotteries[node.detail];
    return lottery.edge_of(lottery.play(rng));
  }

  void add_points(State at, auto& sink) const {
    for (const Amount& amount : record_at(at)) {
      if (amount.is_point()) sink.track(SeriesPoint(amount, variables_));
    }
  }

  std::shared_ptr<const StateSpace> space_;
  std::shared_ptr<const LaterDraws> later_;
  std::vector<Variable> variables_;
};

// The same with `max_steps` as the clock, which can tick only once between two rolls. So where some
// steps roll nothing, it may stop a game too late. The steps are then counted in `unfinished`, for
// the caller to replay the games that reached the limit.
class ClockedRules {
 public:
  using State = StateSpaceRules::State;

  ClockedRules(StateSpaceRules rules, const Scores& scores, bool counts_steps)
      : rules_(std::move(rules)),
        max_steps_(scores.max_steps()),
        unfinished_(scores.unfinished_variable()),
        counts_steps_(counts_steps) {}

  static std::uint32_t draw_width() { return kCustomDrawWidth; }
  static State start() { return {}; }
  std::uint32_t clock() const { return max_steps_; }
  bool over(State at) const { return at.node == kOutOfSteps || rules_.over(at); }
  bool is_rare(State at) const { return rules_.is_rare(at); }

  void step(State& at, auto& dice, auto& sink) const {
    int ended = rules_.space().nodes[at.node].state == 0 ? -1 : 0;  // start() is not counted
    rules_.step(at, dice, sink, [&](StateSpace::Id to) {
      return !rules_.space().begins_step(to) || ++ended <= max_steps_;
    });
    if (ended > max_steps_) at = {kOutOfSteps};
    if (ended > 0) sink.tick();
    if (ended > 0 && counts_steps_) sink.add(unfinished_, ended);
  }

  void finish(State at, auto& sink) const {
    if (at.node != kOutOfSteps && over(at)) return rules_.finish(at, sink);
    sink.add(unfinished_, 1);
  }

 private:
  static constexpr StateSpace::Id kOutOfSteps = ~StateSpace::Id{0};

  StateSpaceRules rules_;
  int max_steps_;
  int unfinished_;
  bool counts_steps_;
};

bool always_rolls(const StateSpace& space, StateSpace::Id from) {
  if (space.nodes[from].is_roll()) return true;
  return std::ranges::all_of(space.edges_of(from), [&](StateSpace::Id to) {
    return !space.nodes[to].records() && !space.begins_step(to) && always_rolls(space, to);
  });
}

// Has the rules themselves play the games that came to a cut, and with `counts_steps`, those that
// reached the limit.
std::unique_ptr<Sampler> with_replays(std::unique_ptr<Sampler> walking,
                                      const std::shared_ptr<const SeatedGame>& seated,
                                      bool counts_steps) {
  const std::shared_ptr<const Sampler> direct = direct_sampler(seated, walking->variables(), 1);
  const int unfinished = seated->game().scores.unfinished_variable();
  const int max_steps = seated->game().scores.max_steps();
  return amended(std::move(walking), [=](std::uint64_t seed, Range games, Batch& batch) {
    for (std::size_t lane = 0; lane < games.size(); ++lane) {
      if (batch.column(0)[lane] < kLeftOut / 2 ||
          (counts_steps && std::exchange(batch.column(unfinished)[lane], 0) >= max_steps))
        replay_lane(*direct, seed, games, lane, batch);
    }
  });
}

}  // namespace

std::unique_ptr<Sampler> state_space_sampler(const std::shared_ptr<const SeatedGame>& seated,
                                             const std::shared_ptr<const StateSpace>& space,
                                             const std::vector<Variable>& variables,
                                             Kernel kernel) {
  const auto sampler_of = [&](auto rules) {
    auto sampler = SimulatorOf(std::move(rules), variables).sampler(kernel, kMostGames);
    if (sampler->kernel() == Kernel::direct) {
      sampler->remark = fmt::format("{} is too large for a table, so it is played directly.",
                                    seated->game().definition->name);
    }
    return sampler;
  };
  const StateSpaceRules rules(space, variables);
  const bool has_clock = space->listing.limit == StepLimit::on_clock;
  const bool counts_steps =
      has_clock && !std::all_of(space->roots.begin() + 1, space->roots.end(),
                                [&](StateSpace::Id root) { return always_rolls(*space, root); });
  auto sampler = has_clock ? sampler_of(ClockedRules(rules, seated->game().scores, counts_steps))
                           : sampler_of(rules);
  return counts_steps || space->is_cut ? with_replays(std::move(sampler), seated, counts_steps)
                                       : std::move(sampler);
}

}  // namespace alea::sim
