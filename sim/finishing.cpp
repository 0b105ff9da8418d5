#include "sim/finishing.hpp"

#include "core/formula.hpp"

namespace alea::sim {
namespace {

class FinishingSimulator final : public Simulator {
 public:
  FinishingSimulator(std::unique_ptr<Simulator> played, std::vector<Variable> variables)
      : played_(std::move(played)), variables_(std::move(variables)) {}

  std::unique_ptr<Sampler> sampler(Kernel kernel, std::uint64_t games) const override {
    std::unique_ptr<Sampler> sampler = played_->sampler(kernel, games);
    const auto finish = [variables = variables_](Batch& batch) { finish_games(variables, batch); };
    try {
      if (sampler->change_endings(finish)) return sampler;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): no game may come to that ending
    }
    return amended(std::move(sampler),
                   [finish](std::uint64_t, Range, Batch& batch) { finish(batch); });
  }

  Trace trace(std::uint64_t seed, std::uint64_t game,
              const std::optional<GivenFaces>& given) const override {
    Trace trace = played_->trace(seed, game, given);
    Batch batch(variables_.size());
    batch.reset(1);
    for (std::size_t v = 0; v < variables_.size(); ++v) batch.column(v)[0] = trace.values[v];
    finish_games(variables_, batch);
    for (std::size_t v = 0; v < variables_.size(); ++v) trace.values[v] = batch.column(v)[0];
    return trace;
  }

  std::optional<Replays> replay(std::uint64_t seed, std::uint64_t games) const override {
    return played_->replay(seed, games);
  }

 private:
  std::unique_ptr<Simulator> played_;
  std::vector<Variable> variables_;
};

}  // namespace

std::unique_ptr<Simulator> finishing(std::unique_ptr<Simulator> played,
                                     std::vector<Variable> variables) {
  if (!needs_finishing(variables)) return played;
  return std::make_unique<FinishingSimulator>(std::move(played), std::move(variables));
}

}  // namespace alea::sim
