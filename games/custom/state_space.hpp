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
#include "games/custom/lottery.hpp"
#include "games/custom/step_start.hpp"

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

struct StateSpace {
  using Id = std::uint32_t;
  // A node has 24 bits for each of two numbers, which the limits keep well within that.
  static constexpr std::uint32_t k24Bits = (1U << 24U) - 1;

  enum class Kind : std::uint8_t {
    end,       // with the record in `detail`
    die,       // an edge for each face; several dice are rolled one by one
    weighted,  // an edge for each move of the lottery in `detail`
    mixed,     // the same, for a script's choice
    random,    // an edge for each option, each as likely
    open,      // an edge for each option, for a solver to pick from
    decided,   // one edge, for the option in `detail`
    pass,      // one edge, which adds the record in `detail`
    cut,       // a state that is too rare to list; to a solver it is an end
  };

  struct Node {
    std::uint32_t first_edge = 0;
    std::uint32_t detail = 0;
    std::uint32_t edge_count : 24 = 0;
    Kind kind = Kind::end;
    std::uint32_t state : 24 = 0;  // the state whose step contains this node
    std::uint8_t seat = 0;

    bool is_choice() const {
      return kind == Kind::random || kind == Kind::open || kind == Kind::decided ||
             kind == Kind::mixed;
    }
    bool is_roll() const { return kind == Kind::die || kind == Kind::weighted; }
    bool has_lottery() const { return kind == Kind::weighted || kind == Kind::mixed; }
    bool records() const {
      return kind == Kind::end || kind == Kind::cut || (kind == Kind::pass && detail != 0);
    }
  };

  std::span<const Id> edges_of(Id node) const {
    return std::span(edges).subspan(nodes[node].first_edge, nodes[node].edge_count);
  }

  // Whether a step other than start() begins there.
  bool begins_step(Id node) const {
    return nodes[node].state > 0 && roots[nodes[node].state] == node;
  }

  // The move that an edge stands for.
  int move_of(const Node& node, int edge) const;
  // Where these moves lead from the start of a step, with what is recorded on the way added to
  // `recorded`. Nothing if that is past a cut.
  std::optional<Id> follow(const StepStart& from, std::span<const int> moves,
                           Record* recorded = nullptr) const;
  StepStart start_of(std::size_t state) const { return StepStart::of(states[state], listing); }

  // Replays the step that contains a choice, and calls `look` with its question.
  void revisit(Id choice, const CustomGame& game,
               const std::function<void(const Question&)>& look) const;
  // The same for each open choice in the step from a state.
  void revisit_open_choices(std::size_t state, const CustomGame& game,
                            const std::function<void(Id, const Question&)>& look) const;

  std::vector<Node> nodes;  // the game starts at the first
  std::vector<Id> edges;
  std::vector<Record> records = std::vector<Record>(1);  // the first is empty
  std::vector<Lottery> lotteries;
  StateSet states;
  std::vector<Id> roots;  // by state: where its step starts
  std::uint64_t replays = 0;
  Listing listing;
  bool is_cut = false;
  // A bound on the chance, under any play, of coming to a cut or to the tail of an exploding die.
  double missing = 0;
};

// About a minute's work for Lua's own interpreter.
inline constexpr std::uint64_t kMostReplays = 30'000'000;
inline constexpr std::size_t kMostListedStates = 4'000'000;

// Past this many, or any limit, a listing stops at states that are too rare to matter, if it can.
inline constexpr std::uint64_t kReplaysBeforeACut = 500'000;

// Throws TooLarge past `most_replays`, and NeverEnds if some state cannot reach an end, unless an
// open choice may avoid it. `limit` matters only to a game that has `max_steps`.
StateSpace explore(const CustomGame& game, std::span<const CustomPolicy> seats,
                   std::uint64_t most_replays, StepLimit limit = StepLimit::in_state);

// Its two halves, for a caller that finds endless states anyway and needs only the message.
StateSpace explore_unchecked(const CustomGame& game, std::span<const CustomPolicy> seats,
                             std::uint64_t most_replays, StepLimit limit = StepLimit::in_state);
void refuse_endless_states(const StateSpace& space, const CustomGame& game);

}  // namespace alea
