// All the outcomes of single steps, before their states have numbers.
#pragma once

#include <atomic>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "alea/model/games/own/unfolding.hpp"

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

  std::vector<Unfolding::Node> nodes;  // each after all that it leads to
  std::vector<std::uint32_t> edges;
  std::vector<Leaf> leaves;
  std::string states;
  Record records;
  std::vector<std::uint32_t> roots;  // the node that each step starts at
};

// Thrown when an allowance is used up.
struct Overspent : std::exception {};

// What several threads may spend between them.
struct Allowance {
  // On one replay.
  void spend(std::size_t state_bytes) {
    constexpr std::uint64_t kBetweenLooks = 100'000;
    const std::uint64_t made = ++replays;
    const std::int64_t left = bytes_left -= static_cast<std::int64_t>(state_bytes);
    if (made > most_replays || left < 0) throw Overspent();
    if (made % kBetweenLooks == 0) report(made);
  }

  std::atomic<std::uint64_t> replays;
  std::uint64_t most_replays;
  std::atomic<std::int64_t> bytes_left;
  std::function<void(std::uint64_t replays)> report;
};

// Of the steps from the states first..last-1.
Outcomes outcomes_of(const OwnGame& game, std::span<const OwnPolicy> seats, const StateSet& states,
                     std::size_t first, std::size_t last, Allowance& allowance);

}  // namespace alea
