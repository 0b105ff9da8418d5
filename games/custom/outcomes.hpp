// The transitions out of a batch of states, before the next states are numbered.
#pragma once

#include <atomic>
#include <span>
#include <string>
#include <vector>

#include "games/custom/state_space.hpp"

namespace alea {

struct Outcomes {
  // An edge leads to one of `nodes`, or with this bit set to one of `leaves`.
  static constexpr std::uint32_t kLeaf = 1U << 31U;

  struct Leaf {
    std::size_t state_end;  // in `states`; it starts where the last leaf's ends
    std::size_t record_end;
    std::uint32_t hash;
    bool over;
  };

  std::vector<StateSpace::Node> nodes;  // children before parents
  std::vector<std::uint32_t> edges;
  std::vector<Leaf> leaves;
  std::string states;
  Record records;
  std::vector<Lottery> lotteries;
  std::vector<std::uint32_t> roots;  // the node that each step starts at
  std::uint64_t replays = 0;         // a slow one counts as several
};

struct ReplayBudgetExceeded : std::exception {};
// A step has too many outcomes to replay each, and might be listed if it were split at its rolls.
struct StepTooLong : std::exception {};

// Limits on replays and memory, shared by the workers.
struct ReplayBudget {
  void spend(std::uint64_t more, std::size_t state_bytes) {
    constexpr std::uint64_t kReplaysPerReport = 100'000;
    const std::uint64_t made = replays += more;
    const std::int64_t left = bytes_left -= static_cast<std::int64_t>(state_bytes);
    if (made > most_replays || left < 0) throw ReplayBudgetExceeded();
    if (made % kReplaysPerReport < more) report(made);
  }

  std::atomic<std::uint64_t> replays;
  std::uint64_t most_replays;
  std::atomic<std::int64_t> bytes_left;
  std::function<void(std::uint64_t replays)> report;
};

// Enumerates the steps from these states, whose numbers start at `first`.
Outcomes outcomes_of(const CustomGame& game, std::span<const CustomPolicy> seats,
                     std::span<const std::string_view> states, std::size_t first, Listing listing,
                     ReplayBudget& budget);

}  // namespace alea
