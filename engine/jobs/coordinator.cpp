#include "engine/jobs/coordinator.hpp"

#include <fmt/format.h>

#include <numeric>

#include "core/context.hpp"
#include "core/parallel.hpp"
#include "core/stopwatch.hpp"

namespace alea {
namespace {

// Games are assigned in waves. Each rank gets as many as it should play in this time, so that all
// finish together.
constexpr double kWaveSeconds = 0.4;
constexpr double kSecondsForWholeJobs = 4;
constexpr double kFirstShare = 128;
constexpr double kFastestGrowth = 16;

[[noreturn]] void throw_failure(const Failure& failure, std::size_t rank) {
  if (failure.is_interruption) throw Interrupted();
  if (failure.is_bad_input) throw InputError(failure.place, failure.message);
  throw std::runtime_error(fmt::format("rank {} failed: {}", rank, failure.message));
}

}  // namespace

WorkerReply reply_with(const sim::Sampler& sampler, std::uint64_t seed, sim::Range games) {
  const Stopwatch stopwatch;
  Tally tally = sim::run(sampler, seed, games);
  return {.threads = current_threads(), .seconds = stopwatch.seconds(), .tally = std::move(tally)};
}

Coordinator::Coordinator(Cluster& cluster, const Study& study)
    : cluster_(cluster), shares_(cluster.size()) {
  cluster_.broadcast(packed(study));
}

// The workers block until their replies are gathered, so gather them even if `own` throws.
std::vector<WorkerReply> Coordinator::exchange(const Assignment& assignment,
                                               const std::function<WorkerReply()>& own) {
  cluster_.broadcast(packed(assignment));
  std::vector<WorkerReply> replies;
  try {
    replies.push_back(own());
  } catch (...) {
    cluster_.gather({});
    throw;
  }
  const Names messages = cluster_.gather({});
  for (std::size_t rank = 1; rank < messages.size(); ++rank) {
    const WorkerReply& reply = replies.emplace_back(unpack_reply(messages[rank]));
    if (reply.failure) throw_failure(*reply.failure, rank);
  }
  return replies;
}

std::string Coordinator::prepare(std::size_t job, const std::function<std::string()>& own) {
  std::ranges::fill(shares_, kFirstShare);
  const Assignment no_games = {job, std::vector<std::uint64_t>(shares_.size() + 1)};
  const std::vector<WorkerReply> replies =
      exchange(no_games, [&] { return WorkerReply{.policy = own()}; });
  int threads = 0;
  for (std::size_t rank = 1; rank < replies.size(); ++rank) {
    threads += replies[rank].threads;
    if (replies[rank].policy == replies[0].policy) continue;
    throw_failure(
        {.message = "it solved the strategies differently; run one build of alea on all ranks"},
        rank);
  }
  worker_threads_ = threads;
  return replies[0].policy;
}

std::vector<std::uint64_t> Coordinator::share_out(sim::Range games) const {
  const double wave = std::accumulate(shares_.begin(), shares_.end(), 0.0);
  const double scale = std::min(1.0, static_cast<double>(games.size()) / wave);
  std::vector<std::uint64_t> edges = {games.begin};
  for (const double share : shares_) {
    edges.push_back(
        std::min(games.end, edges.back() + static_cast<std::uint64_t>(std::ceil(share * scale))));
  }
  return edges;
}

void Coordinator::set_share(std::size_t rank, std::uint64_t done, double waves_taken) {
  if (done == 0) return;
  const auto count = static_cast<double>(done);
  shares_[rank] =
      std::clamp(count / waves_taken, 1.0, kFastestGrowth * std::max(count, shares_[rank]));
}

void Coordinator::deal(std::span<const std::size_t> jobs,
                       const std::function<void(std::span<const std::size_t>)>& own,
                       const std::function<void(PlayedGames)>& take) {
  std::ranges::fill(shares_, current_threads());
  while (!jobs.empty()) {
    // Jobs differ in length, so a wave leaves half of them to even that out.
    const std::size_t most =
        std::max(jobs.size() / 2, std::min(jobs.size(), shares_.size() * current_threads()));
    Assignment wave = {.edges = share_out({0, most})};
    wave.whole_jobs.assign(jobs.begin(),
                           jobs.begin() + static_cast<std::ptrdiff_t>(wave.edges.back()));
    jobs = jobs.subspan(wave.whole_jobs.size());
    std::vector<WorkerReply> replies = exchange(wave, [&] {
      const Stopwatch stopwatch;
      own(wave.jobs_of(0));
      return WorkerReply{.seconds = stopwatch.seconds()};
    });
    for (std::size_t rank = 0; rank < replies.size(); ++rank) {
      set_share(rank, wave.games_of(static_cast<int>(rank)).size(),
                replies[rank].seconds / kSecondsForWholeJobs);
      for (PlayedGames& played : replies[rank].whole_jobs) take(std::move(played));
    }
  }
}

void Coordinator::run(const sim::Sampler& sampler, const Job& job, sim::Range games,
                      const sim::Observer& observe) {
  Tally total(sampler.variables());
  while (games.size() > 0) {
    const Assignment wave = {job.number, share_out(games)};
    const std::vector<WorkerReply> replies =
        exchange(wave, [&] { return reply_with(sampler, job.seed, wave.games_of(0)); });
    for (std::size_t rank = 0; rank < replies.size(); ++rank) {
      total += replies[rank].tally;
      seconds_played_ += replies[rank].seconds;
      set_share(rank, replies[rank].tally.games, replies[rank].seconds / kWaveSeconds);
    }
    games.begin = wave.edges.back();
    observe(total);
  }
}

}  // namespace alea
