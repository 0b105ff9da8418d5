// The state space of a user's game, found by replaying each step with each of its outcomes.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/custom/custom.hpp"

namespace alea {

// Byte strings, end to end.
class StateList {
 public:
  std::size_t size() const { return ends_.size() - 1; }
  std::size_t bytes() const { return bytes_.size(); }

  std::string_view operator[](std::size_t number) const {
    return std::string_view(bytes_).substr(ends_[number], ends_[number + 1] - ends_[number]);
  }

  StateList slice(std::size_t first, std::size_t end) const {
    StateList part;
    for (; first < end; ++first) part.add((*this)[first]);
    return part;
  }

 protected:
  void add(std::string_view state) {
    ends_.push_back(static_cast<std::uint32_t>(bytes_.append(state).size()));
  }

 private:
  std::string bytes_;
  std::vector<std::uint32_t> ends_ = {0};
};

// Numbers byte strings 0, 1, 2, ... in order of first appearance. Unlike Interner, it takes states
// of any size.
class StateSet : public StateList {
 public:
  static std::uint32_t hash_of(std::string_view state) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(state));
  }

  std::uint32_t number(std::string_view state, std::uint32_t hash);
  // A large set is far from the processor, so a look-up should be announced well before it is made.
  void prefetch_slot(std::uint32_t hash) const {
    __builtin_prefetch(&slots_[hash & (slots_.size() - 1)]);
  }

  // Frees the index, once no more states will be added. find() makes it again if it is called.
  void seal() { slots_ = std::vector<Slot>(); }
  // Thread-safe.
  std::optional<std::uint32_t> find(std::string_view state) const;

 private:
  static constexpr std::uint32_t kFree = ~0U;

  struct Slot {
    std::uint32_t number = kFree;
    std::uint32_t hash = 0;
  };

  std::size_t slot_of(std::string_view state, std::uint32_t hash) const;
  void put_new(Slot slot) const;

  mutable std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::unique_ptr<std::once_flag> is_indexed_ = std::make_unique<std::once_flag>();
};

// How a state space keeps to a game's `max_steps`.
enum class StepLimit : std::uint8_t {
  none,
  in_state,  // each state also holds the number of its step, as a solved strategy needs
  on_clock,  // whoever walks it counts the steps, so that there are no more states than without
};

// A state with the number of its step, and back. The one before the start stays empty.
struct NumberedState {
  static NumberedState of(std::string_view bytes, StepLimit limit);
  std::string bytes() const;

  std::string_view state;
  int number = 0;
};

struct StateSpace {
  using Id = std::uint32_t;

  enum class Kind : std::uint8_t {
    die,      // an edge for each face; several dice are rolled one by one
    random,   // an edge for each option, each as likely
    open,     // an edge for each option, for a solver to pick from
    decided,  // one edge, for the option in `detail`
    pass,     // one edge, which adds the record in `detail`
    end,      // with the record in `detail`
  };

  struct Node {
    std::uint32_t first_edge = 0;
    std::uint32_t state = 0;  // the state whose step contains this node
    std::uint32_t detail = 0;
    std::uint16_t edge_count = 0;
    Kind kind = Kind::end;
    std::uint8_t seat = 0;

    bool is_choice() const {
      return kind == Kind::random || kind == Kind::open || kind == Kind::decided;
    }
    bool records() const { return kind == Kind::end || (kind == Kind::pass && detail != 0); }
  };

  std::span<const Id> edges_of(Id node) const {
    return std::span(edges).subspan(nodes[node].first_edge, nodes[node].edge_count);
  }

  // Whether a step other than start() begins there.
  bool begins_step(Id node) const {
    return nodes[node].state > 0 && roots[nodes[node].state] == node;
  }

  // The node at which the question is asked.
  Id node_of(const Question& question) const;

  // Replays the step that contains a choice, and calls `look` with its question.
  void revisit(Id choice, const CustomGame& game,
               const std::function<void(const Question&)>& look) const;

  std::vector<Node> nodes;  // the game starts at the first
  std::vector<Id> edges;
  std::vector<Record> records = std::vector<Record>(1);  // the first is empty
  StateSet states;
  std::vector<Id> roots;  // by state: where its step starts
  std::uint64_t replays = 0;
  StepLimit limit = StepLimit::none;
};

// About a minute's work for Lua's own interpreter.
inline constexpr std::uint64_t kMostReplays = 30'000'000;

// Throws TooLarge past `most_replays`, and NeverEnds if some state cannot reach an end. `limit`
// matters only to a game that has `max_steps`.
StateSpace explore(const CustomGame& game, std::span<const CustomPolicy> seats,
                   std::uint64_t most_replays, StepLimit limit = StepLimit::in_state);

// Its two halves, for a caller that finds endless states anyway and needs only the message.
StateSpace explore_unchecked(const CustomGame& game, std::span<const CustomPolicy> seats,
                             std::uint64_t most_replays, StepLimit limit = StepLimit::in_state);
void refuse_endless_states(const StateSpace& space, const CustomGame& game);

}  // namespace alea
