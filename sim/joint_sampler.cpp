#include "alea/sim/panel.hpp"

#include <algorithm>

namespace alea::sim {
namespace {

void add_reading(const Reading& reading, std::span<const std::int64_t> values,
                 std::span<std::int64_t> sums) {
  const auto add = [&](auto part) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += part(values[lane]);
  };
  const std::int64_t from = reading.from;
  const std::int64_t to = reading.to;
  switch (reading.as) {
    case Reading::As::value:
      return add([](std::int64_t value) { return value; });
    case Reading::As::shortfall:
      return add([to](std::int64_t value) { return to - value; });
    case Reading::As::hit:
      // Counts are never negative, so a sign bit tells the range, in vector code.
      return add([from, to](std::int64_t value) {
        return static_cast<std::int64_t>(
            ~static_cast<std::uint64_t>((value - from) | (to - value)) >> 63U);
      });
  }
}

class PanelEngine final : public Engine {
 public:
  PanelEngine(std::vector<std::unique_ptr<Engine>> engines, std::vector<Variable> variables,
              const std::vector<std::vector<Reading>>& readings)
      : Engine(std::move(variables)), engines_(std::move(engines)), uses_(engines_.size()) {
    for (std::size_t v = 0; v < readings.size(); ++v) {
      for (const Reading& reading : readings[v]) uses_[reading.engine].emplace_back(v, reading);
    }
    for (const auto& engine : engines_) {
      if (remark.empty()) remark = engine->remark;
    }
  }

  // The slowest one sets the pace.
  Kernel kernel() const override {
    Kernel slowest = engines_[0]->kernel();
    for (const auto& engine : engines_) slowest = std::min(slowest, engine->kernel());
    return slowest;
  }

  void play(std::uint64_t seed, Range games, Batch& batch) const override {
    batch.reset(games.size());
    Batch own(engines_[0]->variables().size());
    for (std::size_t engine = 0; engine < engines_.size(); ++engine) {
      engines_[engine]->play(seed, games, own);
      for (const auto& [v, reading] : uses_[engine]) {
        add_reading(reading, own.column(reading.variable), batch.column(v));
      }
    }
  }

 private:
  std::vector<std::unique_ptr<Engine>> engines_;  // of one game, so their variables are the same
  std::vector<std::vector<std::pair<std::size_t, Reading>>> uses_;  // by engine
};

}  // namespace

std::unique_ptr<Engine> panel_engine(std::vector<std::unique_ptr<Engine>> engines,
                                     std::vector<Variable> variables,
                                     const std::vector<std::vector<Reading>>& readings) {
  return std::make_unique<PanelEngine>(std::move(engines), std::move(variables), readings);
}

}  // namespace alea::sim
