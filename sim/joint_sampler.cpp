#include "sim/joint_sampler.hpp"

#include <algorithm>

namespace alea::sim {
namespace {

void add_reading(const Contribution& reading, const Batch& played, std::span<std::int64_t> sums) {
  const auto values = played.column(reading.variable);
  const auto add = [&](auto part) {
    if (!reading.given) {
      for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += part(values[lane]);
      return;
    }
    const auto counted = played.column(*reading.given);
    for (std::size_t lane = 0; lane < sums.size(); ++lane)
      sums[lane] += part(values[lane]) & -counted[lane];
  };
  const std::int64_t from = reading.from;
  const std::int64_t to = reading.to;
  switch (reading.as) {
    case Contribution::As::value:
      return add([](std::int64_t value) { return value; });
    case Contribution::As::shortfall:
      return add([to](std::int64_t value) { return to - value; });
    case Contribution::As::hit:
      // Counts are never negative, so a sign bit tells the range, in vector code.
      return add([from, to](std::int64_t value) {
        return static_cast<std::int64_t>(
            ~static_cast<std::uint64_t>((value - from) | (to - value)) >> 63U);
      });
  }
}

class JointSampler final : public Sampler {
 public:
  JointSampler(std::vector<std::unique_ptr<Sampler>> samplers, std::vector<Variable> variables,
               const std::vector<std::vector<Contribution>>& readings)
      : Sampler(std::move(variables)), samplers_(std::move(samplers)), uses_(samplers_.size()) {
    for (std::size_t v = 0; v < readings.size(); ++v) {
      for (const Contribution& reading : readings[v])
        uses_[reading.sampler].emplace_back(v, reading);
    }
    for (const auto& sampler : samplers_) {
      if (remark.empty()) remark = sampler->remark;
    }
  }

  // The slowest one sets the pace.
  Kernel kernel() const override {
    Kernel slowest = samplers_[0]->kernel();
    for (const auto& sampler : samplers_) slowest = std::min(slowest, sampler->kernel());
    return slowest;
  }

  void play(std::uint64_t seed, Range games, Batch& batch) const override {
    batch.reset(games.size());
    Batch own(samplers_[0]->variables().size());
    for (std::size_t sampler = 0; sampler < samplers_.size(); ++sampler) {
      samplers_[sampler]->play(seed, games, own);
      for (const auto& [v, reading] : uses_[sampler]) {
        add_reading(reading, own, batch.column(v));
      }
    }
  }

 private:
  std::vector<std::unique_ptr<Sampler>> samplers_;  // of one game, so their variables are the same
  std::vector<std::vector<std::pair<std::size_t, Contribution>>> uses_;  // by sampler
};

}  // namespace

std::unique_ptr<Sampler> joint_sampler(std::vector<std::unique_ptr<Sampler>> samplers,
                                       std::vector<Variable> variables,
                                       const std::vector<std::vector<Contribution>>& readings) {
  return std::make_unique<JointSampler>(std::move(samplers), std::move(variables), readings);
}

}  // namespace alea::sim
