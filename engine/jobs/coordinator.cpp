#include "alea/app/cluster/crew.hpp"

#include <fmt/format.h>

#include <numeric>

#include "alea/app/stopwatch.hpp"
#include "alea/app/store/json_output.hpp"
#include "alea/model/parallel.hpp"

namespace alea::app {
namespace {

// Each rank gets as many games as it should play in this long, so that all finish together.
constexpr double kWaveSeconds = 0.4;
constexpr double kFirstShare = 128;
constexpr double kFastestGrowth = 16;

[[noreturn]] void throw_failure(const Failure& failure, std::size_t rank) {
  if (failure.is_bad_input) throw InputError(failure.place, failure.message);
  throw std::runtime_error(fmt::format("rank {} failed: {}", rank, failure.message));
}

}  // namespace

Reply reply_with(const sim::Engine& engine, std::uint64_t seed, sim::Range games) {
  const Stopwatch stopwatch;
  Tally tally = sim::run(engine, seed, games);
  return {.threads = threads_at_hand(), .seconds = stopwatch.seconds(), .tally = std::move(tally)};
}

Crew::Crew(Cluster& cluster, const Request& request) : cluster_(cluster), shares_(cluster.size()) {
  cluster_.broadcast(games_json(request, {}));
}

// The helpers wait to be heard, whatever happens here.
std::vector<Reply> Crew::exchange(const Assignment& assignment, const std::function<Reply()>& own) {
  cluster_.broadcast(packed(assignment));
  std::vector<Reply> replies;
  try {
    replies.push_back(own());
  } catch (...) {
    cluster_.gather({});
    throw;
  }
  const Names messages = cluster_.gather({});
  for (std::size_t rank = 1; rank < messages.size(); ++rank) {
    const Reply& reply = replies.emplace_back(unpack_reply(messages[rank]));
    if (reply.failure) throw_failure(*reply.failure, rank);
  }
  return replies;
}

std::string Crew::prepare(std::size_t job, const std::function<std::string()>& own) {
  std::ranges::fill(shares_, kFirstShare);
  const Assignment no_games = {job, std::vector<std::uint64_t>(shares_.size() + 1)};
  const std::vector<Reply> replies = exchange(no_games, [&] { return Reply{.policy = own()}; });
  int threads = 0;
  for (std::size_t rank = 1; rank < replies.size(); ++rank) {
    threads += replies[rank].threads;
    if (replies[rank].policy == replies[0].policy) continue;
    throw_failure(
        {.message = "it solved the strategies differently; run one build of alea on all ranks"},
        rank);
  }
  helpers_threads_ = threads;
  return replies[0].policy;
}

std::vector<std::uint64_t> Crew::share_out(sim::Range games) const {
  const double wave = std::accumulate(shares_.begin(), shares_.end(), 0.0);
  const double scale = std::min(1.0, static_cast<double>(games.size()) / wave);
  std::vector<std::uint64_t> edges = {games.begin};
  for (const double share : shares_) {
    edges.push_back(
        std::min(games.end, edges.back() + static_cast<std::uint64_t>(std::ceil(share * scale))));
  }
  return edges;
}

void Crew::run(const sim::Engine& engine, const Job& job, sim::Range games,
               const sim::Observer& observe) {
  Tally total(engine.variables());
  while (games.size() > 0) {
    const Assignment wave = {job.number, share_out(games)};
    const std::vector<Reply> replies =
        exchange(wave, [&] { return reply_with(engine, job.seed, wave.games_of(0)); });
    for (std::size_t rank = 0; rank < replies.size(); ++rank) {
      total += replies[rank].tally;
      const auto played = static_cast<double>(replies[rank].tally.games);
      if (played == 0) continue;
      const double in_a_wave = played * kWaveSeconds / replies[rank].seconds;
      shares_[rank] = std::clamp(in_a_wave, 1.0, kFastestGrowth * std::max(played, shares_[rank]));
    }
    games.begin = wave.edges.back();
    observe(total);
  }
}

}  // namespace alea::app
