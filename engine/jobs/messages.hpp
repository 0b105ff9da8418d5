// The messages between rank 0 and the workers. All ranks run the same program.
#pragma once

#include <optional>
#include <span>

#include "core/error.hpp"
#include "engine/result/played.hpp"
#include "engine/study/study.hpp"
#include "sim/sampler.hpp"

namespace alea {

// The first message is the study. An empty one, at any time, dismisses the workers.
// Every other is an assignment, which each rank answers with a reply.
struct Assignment {
  std::size_t job = 0;
  std::vector<std::uint64_t> edges;     // rank r plays from edges[r] to edges[r + 1]
  std::vector<std::size_t> whole_jobs;  // if there are any, the edges divide these and not games

  std::span<const std::size_t> jobs_of(int rank) const {
    return std::span(whole_jobs).subspan(edges[rank], games_of(rank).size());
  }
  sim::Range games_of(int rank) const { return {edges[rank], edges[rank + 1]}; }
};

struct Failure {
  bool is_bad_input = false;
  Place place;
  std::string message;
  bool is_interruption = false;
};

struct WorkerReply {
  std::optional<Failure> failure;
  int threads = 0;
  double seconds = 0;
  std::string policy;
  Tally tally;
  std::vector<PlayedGames> whole_jobs;
};

std::string packed(Study study);
std::string packed(Assignment assignment);
std::string packed(WorkerReply reply);
Study unpack_study(std::string_view message);
Assignment unpack_assignment(std::string_view message);
WorkerReply unpack_reply(std::string_view message);

}  // namespace alea
