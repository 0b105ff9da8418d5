#include "alea/sim/games/own.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alea/sim/games/own/as_written.hpp"
#include "alea/sim/games/own/dice.hpp"

namespace alea::sim {
namespace {

// The unfolded game as rules like any other's. A step is one die, and all that follows until the
// next.
class UnfoldedRules {
 public:
  using State = Unfolding::Id;

  explicit UnfoldedRules(std::shared_ptr<const Unfolding> all) : all_(std::move(all)) {}

  static std::uint32_t draw_width() { return kOwnDrawWidth; }
  static State start() { return 0; }
  bool over(State at) const { return all_->nodes[at].kind == Kind::end; }

  template <class Dice, class Sink>
  void step(State& at, Dice& dice, Sink& sink) const {
    go_to_a_die(at, dice, sink);
    if (over(at)) return;
    const auto faces = all_->edges_of(at);
    const int face = dice.roll(covering_die(static_cast<int>(faces.size())));
    if (face <= std::ssize(faces)) at = faces[face - 1];
    go_to_a_die(at, dice, sink);
  }

  template <class Sink>
  void finish(State at, Sink& sink) const {
    for (const auto& [variable, amount] : all_->records[all_->nodes[at].detail])
      sink.add(variable, amount);
  }

 private:
  using Kind = Unfolding::Kind;

  template <class Dice, class Sink>
  void go_to_a_die(State& at, Dice& dice, Sink& sink) const {
    for (std::int64_t moves = 0; moves < kLongestGame; ++moves) {
      const Unfolding::Node& node = all_->nodes[at];
      if (node.kind == Kind::die || node.kind == Kind::end) return;
      if (node.kind == Kind::pass) finish(at, sink);
      at = all_->edges_of(at)[node.kind == Kind::random ? dice.luck().below(node.edge_count) : 0];
    }
    refuse_endless_game();
  }

  std::shared_ptr<const Unfolding> all_;
};

bool has_random_choices(const Unfolding& all) {
  return std::ranges::count(all.nodes, Unfolding::Kind::random, &Unfolding::Node::kind) > 0;
}

class OwnSimulator final : public Simulator {
 public:
  OwnSimulator(std::shared_ptr<const SeatedGame> seated, std::vector<Variable> variables)
      : seated_(std::move(seated)), variables_(std::move(variables)) {}

  std::unique_ptr<Engine> engine(Kernel kernel, std::uint64_t games) const override {
    if (kernel == Kernel::direct) return engine_as_written(seated_, variables_);
    try {
      return unfolded_engine(seated_->unfolded(replays_worth_making(kernel, games)), kernel);
    } catch (const TooLarge& error) {
      auto engine = engine_as_written(seated_, variables_);
      engine->remark = fmt::format(
          "{} is played directly, which is far slower than a table. For "
          "this run it is {}.",
          seated_->game().definition->name, error.what());
      return engine;
    }
  }

  Trace trace(std::uint64_t seed, std::uint64_t game,
              const std::optional<GivenFaces>& given) const override {
    return trace_as_written(*seated_, variables_.size(), seed, game, given);
  }

  std::optional<Replays> replay(std::uint64_t seed, std::uint64_t games) const override {
    return replay_as_written(*seated_, seed, games);
  }

 private:
  // A replay costs what a step of direct play does, so a failed try wastes a tenth of the run.
  std::uint64_t replays_worth_making(Kernel kernel, std::uint64_t games) const {
    constexpr double kShareOfTheRun = 0.1;
    if (kernel != Kernel::automatic) return kMostReplays;
    const std::uint64_t cheap = seated_->cheap_replays();
    try {
      const double steps = usual_steps(*seated_, games) * static_cast<double>(games);
      const double replays = std::min(kShareOfTheRun * steps, double{kMostReplays});
      return std::max(cheap, static_cast<std::uint64_t>(replays));
    } catch (const NeverEnds&) {
      return cheap;  // which may say from where it never ends
    }
  }

  std::unique_ptr<Engine> unfolded_engine(const std::shared_ptr<const Unfolding>& all,
                                          Kernel kernel) const {
    if (has_random_choices(*all))
      return std::make_unique<DirectEngine<UnfoldedRules>>(UnfoldedRules(all), variables_);
    auto engine = SimulatorOf(UnfoldedRules(all), variables_).engine(kernel, kMostGames);
    if (engine->kernel() == Kernel::direct) {
      engine->remark = fmt::format("{} is too large for a table, so it is played directly.",
                                   seated_->game().definition->name);
    }
    return engine;
  }

  std::shared_ptr<const SeatedGame> seated_;
  std::vector<Variable> variables_;
};

}  // namespace

std::unique_ptr<Simulator> simulator(const OwnGame& /*game*/, const OwnPlayers& players,
                                     const Measures& measures) {
  return std::make_unique<OwnSimulator>(players.seated, measures.variables);
}

}  // namespace alea::sim
