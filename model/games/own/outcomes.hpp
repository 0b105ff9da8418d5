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

// What several threads may still spend between them.
struct Allowance {
  std::atomic<std::int64_t> replays;
  std::atomic<std::int64_t> bytes;
};

// Thrown when that is used up.
struct Overspent : std::exception {};

// Of the steps from the states first..last-1.
Outcomes outcomes_of(const OwnGame& game, std::span<const OwnPolicy> seats, const StateSet& states,
                     std::size_t first, std::size_t last, Allowance& allowance);

}  // namespace alea
