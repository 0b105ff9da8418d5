#include "games/custom/sim/state_space_sampler.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/die.hpp"
#include "core/hand.hpp"
#include "games/custom/sim/direct.hpp"
#include "games/custom/sim/seeded_actions.hpp"
#include "sim/simulator.hpp"

namespace alea::sim {
namespace {

using NodeKind = StateSpace::Kind;

const Die& covering_die(int sides) {
  static const std::vector<Die> by_sides = [] {
    std::vector<Die> dice;
    for (int each = 0; each <= kMostSides; ++each)
      dice.emplace_back(static_cast<int>(covering_sides(each)));
    return dice;
  }();
  return by_sides[sides];
}

// Adapts a state space to the simulator's interface for rules. A step is one die roll and all that
// follows it, up to the next roll.
class StateSpaceRules {
 public:
  using State = StateSpace::Id;

  StateSpaceRules(std::shared_ptr<const StateSpace> space, std::vector<Variable> variables)
      : space_(std::move(space)), variables_(std::move(variables)) {}

  static std::uint32_t draw_width() { return kCustomDrawWidth; }
  static State start() { return 0; }
  bool over(State at) const { return space_->nodes[at].kind == NodeKind::end; }

  void step(State& at, auto& dice, auto& sink) const {
    step(at, dice, sink, [](State) { return true; });
  }

  void finish(State at, auto& sink) const {
    for (const Amount& amount : record_at(at)) {
      if (!amount.is_point()) sink.add(amount.variable, amount.amount);
    }
  }

  const StateSpace& space() const { return *space_; }

  // It stops early if `goes_on`, which is told of each node that it comes to, says so.
  void step(State& at, auto& dice, auto& sink, const auto& goes_on) const {
    if (!advance_to_die(at, dice, sink, goes_on)) return;
    const auto faces = space_->edges_of(at);
    const int face = dice.roll(covering_die(static_cast<int>(faces.size())));
    if (face > std::ssize(faces)) return;
    at = faces[face - 1];
    if (goes_on(at)) advance_to_die(at, dice, sink, goes_on);
  }

 private:
  const Record& record_at(State at) const { return space_->records[space_->nodes[at].detail]; }

  // Returns whether it came to one.
  bool advance_to_die(State& at, auto& dice, auto& sink, const auto& goes_on) const {
    for (std::int64_t moves = 0; moves < kLongestGame; ++moves) {
      const StateSpace::Node& node = space_->nodes[at];
      if (node.kind == NodeKind::die) return true;
      if (node.records()) add_points(at, sink);
      if (node.kind == NodeKind::end) return false;
      if (node.kind == NodeKind::pass) finish(at, sink);
      at = space_->edges_of(
          at)[node.kind == NodeKind::random ? dice.rng().below(node.edge_count) : 0];
      if (!goes_on(at)) return false;
    }
    refuse_endless_game();
  }

  void add_points(State at, auto& sink) const {
    for (const Amount& amount : record_at(at)) {
      if (amount.is_point()) sink.track(SeriesPoint(amount, variables_));
    }
  }

  std::shared_ptr<const StateSpace> space_;
  std::vector<Variable> variables_;
};

// The same with `max_steps` as the clock, which can tick only once between two rolls. So where some
// steps roll nothing, it may stop a game too late. The steps are then counted in `unfinished`, for
// the caller to replay the games that reached the limit.
class ClockedRules {
 public:
  using State = StateSpace::Id;

  ClockedRules(StateSpaceRules rules, const Scores& scores, bool counts_steps)
      : rules_(std::move(rules)),
        max_steps_(scores.max_steps()),
        unfinished_(scores.unfinished_variable()),
        counts_steps_(counts_steps) {}

  static std::uint32_t draw_width() { return kCustomDrawWidth; }
  static State start() { return 0; }
  std::uint32_t clock() const { return max_steps_; }
  bool over(State at) const { return at == kOutOfSteps || rules_.over(at); }

  void step(State& at, auto& dice, auto& sink) const {
    int ended = rules_.space().nodes[at].state == 0 ? -1 : 0;  // start() is not counted
    rules_.step(at, dice, sink,
                [&](State to) { return !rules_.space().begins_step(to) || ++ended <= max_steps_; });
    if (ended > max_steps_) at = kOutOfSteps;
    if (ended > 0) sink.tick();
    if (ended > 0 && counts_steps_) sink.add(unfinished_, ended);
  }

  void finish(State at, auto& sink) const {
    if (at != kOutOfSteps && over(at)) return rules_.finish(at, sink);
    sink.add(unfinished_, 1);
  }

 private:
  static constexpr State kOutOfSteps = ~State{0};

  StateSpaceRules rules_;
  int max_steps_;
  int unfinished_;
  bool counts_steps_;
};

bool always_rolls(const StateSpace& space, StateSpace::Id from) {
  if (space.nodes[from].kind == NodeKind::die) return true;
  return std::ranges::all_of(space.edges_of(from), [&](StateSpace::Id to) {
    return !space.nodes[to].records() && !space.begins_step(to) && always_rolls(space, to);
  });
}

std::unique_ptr<Sampler> with_replays(std::unique_ptr<Sampler> counting,
                                      const std::shared_ptr<const SeatedGame>& seated) {
  const std::shared_ptr<const Sampler> direct = direct_sampler(seated, counting->variables(), 1);
  const int unfinished = seated->game().scores.unfinished_variable();
  const int max_steps = seated->game().scores.max_steps();
  return amended(std::move(counting), [=](std::uint64_t seed, Range games, Batch& batch) {
    std::optional<Batch> one;
    for (std::size_t lane = 0; lane < games.size(); ++lane) {
      if (std::exchange(batch.column(unfinished)[lane], 0) < max_steps) continue;
      if (!one) one.emplace(direct->variables().size());
      direct->play(seed, {games.begin + lane, games.begin + lane + 1}, *one);
      for (std::size_t v = 0; v < direct->variables().size(); ++v)
        batch.column(v)[lane] = one->column(v)[0];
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
  StateSpaceRules rules(space, variables);
  if (space->limit != StepLimit::on_clock) return sampler_of(std::move(rules));
  const bool clock_is_exact =
      std::all_of(space->roots.begin() + 1, space->roots.end(),
                  [&](StateSpace::Id root) { return always_rolls(*space, root); });
  auto sampler = sampler_of(ClockedRules(std::move(rules), seated->game().scores, !clock_is_exact));
  return clock_is_exact ? std::move(sampler) : with_replays(std::move(sampler), seated);
}

}  // namespace alea::sim
