// A strategy for a game with secrets: a lottery over the options, for each history of what the seat
// has seen and chosen.
#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "games/custom/observations.hpp"

namespace alea {

// A number for what a seat has seen and chosen so far in a game. It starts at 0.
using Memory = std::uint32_t;

struct InformationState {
  struct Hash {
    std::size_t operator()(const InformationState& state) const {
      return state.observation + (state.memory * 0x9e3779b97f4a7c15U);
    }
  };

  bool operator==(const InformationState&) const = default;

  Memory memory;
  Observation observation;
};

class BehaviouralStrategy {
 public:
  // In a state that it was not made for, and from then on, it plays at random.
  static constexpr Memory kLost = ~Memory{0};

  struct Move {
    Memory after(int taken) const { return first == kLost ? kLost : first + taken; }

    Memory first = kLost;  // after the first option
    int option = 0;        // or ~ the number of a lottery
  };

  // The games that it plays must keep within this space.
  explicit BehaviouralStrategy(std::shared_ptr<const ObservedSpace> observed)
      : observed_(std::move(observed)) {}

  void add(InformationState state, Memory first, std::span<const double> chances);

  Move move_in(InformationState state) const;
  std::vector<double> chances_of(Move move, std::size_t options) const;
  const std::vector<Lottery>& lotteries() const { return lotteries_; }

  int choose(const Question& question, Memory& memory, Rng& rng) const;

 private:
  std::shared_ptr<const ObservedSpace> observed_;
  std::unordered_map<InformationState, Move, InformationState::Hash> moves_;
  std::vector<Lottery> lotteries_;
  LotteryNumbers lottery_numbers_;
};

// The space with the choices of these seats' strategies made: a copy of each node for each memory
// that they reach it with. It has no states, and so can be walked but not replayed. Throws TooLarge
// past `most_nodes`.
StateSpace unrolled(const ObservedSpace& observed, std::span<const CustomPolicy> seats,
                    std::uint64_t most_nodes);

}  // namespace alea
