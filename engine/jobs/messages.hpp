// What the leading rank and its helpers say to one another. All are the same program.
#pragma once

#include <exception>
#include <optional>

#include "alea/model/error.hpp"
#include "alea/sim/engine.hpp"

namespace alea::app {

// The first message is the request, as JSON. An empty one, at any time, dismisses the helpers.
// Every other is an assignment, which each rank answers with a reply.
struct Assignment {
  std::size_t job = 0;
  std::vector<std::uint64_t> edges;  // rank r plays from edges[r] to edges[r + 1]

  sim::Range games_of(int rank) const { return {edges[rank], edges[rank + 1]}; }
};

struct Failure {
  bool is_bad_input = false;
  Place place;
  std::string message;
};

// Of the exception being handled.
Failure current_failure();

struct Reply {
  std::optional<Failure> failure;
  int threads = 0;
  double seconds = 0;
  std::string policy;
  Tally tally;
};

std::string packed(Assignment assignment);
std::string packed(Reply reply);
Assignment unpack_assignment(std::string_view message);
Reply unpack_reply(std::string_view message);

}  // namespace alea::app
