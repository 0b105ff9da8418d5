#include "engine/tune/trials.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/parallel.hpp"
#include "engine/result/conclusions.hpp"

namespace alea {
namespace {

Direction direction_to_tune_in(const Scenario& scenario) {
  if (const auto direction = scenario.direction()) return *direction;
  scenario.keys().refuse(
      "better", fmt::format(R"({} has no better direction to tune in; add better = "higher", )"
                            R"("lower" or {{ near = 0.5 }}, or "even" for a metric of each seat)",
                            scenario.headline().id()));
}

// With no games, only exact values count.
Reading reading_of(const Job& job, Tally tally) {
  Reading reading = {.games = tally.games};
  const Result result =
      job.result({.variables = names_of(job.measures.variables), .tally = std::move(tally)});
  for (const MetricResult* row : judged_rows(result.summaries.at(0))) {
    if (const auto& exact = row->exact; exact && reading.games == 0) {
      reading.values.push_back(exact->value);
    } else if (const auto& estimate = row->estimate; estimate && reading.games > 0) {
      reading.values.push_back(estimate->value);
      reading.error = std::max(reading.error, estimate->standard_error);
    } else {
      return {.games = reading.games};
    }
  }
  return reading;
}

Tally tally_of_block(const sim::Sampler& sampler, std::uint64_t seed, sim::Range block) {
  constexpr std::uint64_t kPartsForEachThread = 8;
  constexpr std::uint64_t kLargestPart = 1U << 16U;
  const std::uint64_t size = std::max<std::uint64_t>(
      sampler.games_at_once(),
      std::clamp<std::uint64_t>(block.size() / (kPartsForEachThread * current_threads()), 16,
                                kLargestPart));
  Tally all(sampler.variables());
  in_pipeline((block.size() + size - 1) / size, [&](std::size_t part) -> Finish {
    throw_if_stopped();
    const std::uint64_t first = block.begin + (part * size);
    auto own = std::make_shared<Tally>(sampler.variables());
    sampler.tally(seed, {first, std::min(first + size, block.end)}, *own);
    return [&all, own] { all += *own; };
  });
  return all;
}

}  // namespace

class Trials::BlockRunner final : public Runner {
 public:
  BlockRunner(const std::function<void(const Job&)>& use, bool solves)
      : use_(use), solves_(solves) {}

  void play(const Job& job) override { use_(job); }
  bool reports() const override { return solves_; }

 private:
  const std::function<void(const Job&)>& use_;
  bool solves_;
};

Trials::Trials(const SearchSpace& space, SubmitJob submit, std::uint64_t copies, sim::Kernel kernel,
               SearchLog& log)
    : space_(space), submit_(submit), copies_(copies), kernel_(kernel), log_(log) {
  const Scenario start(space.config(space.start()));
  direction_ = direction_to_tune_in(start);
  seed_ = start.seed().value_or(0);
  bool is_solved = false;
  try {
    with_job(space.start(), [&](const Job& job) {
      is_solved = !reading_of(job, Tally(job.measures.variables)).values.empty();
    });
  } catch (const NeverEnds&) {  // NOLINT(bugprone-empty-catch): the other points may end
  }
  is_exact_ = is_solved;
}

void Trials::with_job(const SearchPoint& point, const std::function<void(const Job&)>& use) const {
  Value config = space_.config(point);
  for (const char* key : {"precision", "until_decided"}) config.erase(key);
  try {
    Scenario scenario(config);
    BlockRunner runner(use, is_exact_);
    submit_(scenario, 0, runner);
  } catch (const NeverEnds&) {
    throw;
  } catch (const InputError& error) {
    throw InputError(error.place(), fmt::format("{}\nThis is in the search, at {}.", error.what(),
                                                point_text(space_.values(point))));
  }
}

std::vector<Reading> Trials::play(const SearchPoint& point, TrialDice dice,
                                  std::span<const sim::Range> blocks, const IsEnough& is_enough) {
  throw_if_stopped();
  points_.insert(point);
  const std::string name = fmt::format("{}", fmt::join(point, ","));
  std::vector<Reading> readings;
  const auto next_name = [&] {
    const sim::Range block = blocks[readings.size()];
    return fmt::format("{} {} {}-{}", name, static_cast<int>(dice), block.begin, block.end);
  };
  // Takes what the log has, and returns whether that is enough. A reading that holds for all
  // games is under the point's name alone.
  const auto take_known = [&] {
    if (const auto whole = log_.readings.find(name); whole != log_.readings.end()) {
      readings.assign(blocks.size(), whole->second);
      if (whole->second.never_ends) endless_.insert(point);
    }
    while (readings.size() < blocks.size()) {
      const auto known = log_.readings.find(next_name());
      if (known == log_.readings.end()) return false;
      if (counted_.insert(known->first).second) games_played_ += known->second.games * copies_;
      readings.push_back(known->second);
      if (known->second.never_ends) endless_.insert(point);
      if (known->second.never_ends || (is_enough && is_enough(readings))) break;
    }
    return true;
  };
  const auto note = [&](const std::string& key, Reading reading) {
    log_.readings[key] = std::move(reading);
    log_.on_reading();
    return take_known();
  };
  if (take_known()) return readings;

  const std::uint64_t seed = Digest().add(seed_).add(static_cast<std::uint64_t>(dice)).value();
  try {
    with_job(point, [&](const Job& job) {
      Reading exact = is_exact_ ? reading_of(job, Tally(job.measures.variables)) : Reading();
      if (!exact.values.empty() && note(name, std::move(exact))) return;
      const auto sampler = job.sampler(kernel_, blocks.back().end - blocks[readings.size()].begin);
      // Where one point fits no table, trying to make one for each would take most of the time.
      if (sampler->kernel() == sim::Kernel::direct && !sampler->remark.empty())
        kernel_ = sim::Kernel::direct;
      while (!note(next_name(),
                   reading_of(job, tally_of_block(*sampler, seed, blocks[readings.size()])))) {
      }
    });
  } catch (const NeverEnds&) {
    note(next_name(), {.never_ends = true});
  }
  return readings;
}

}  // namespace alea
