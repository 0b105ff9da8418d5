// Every way that a user's game can go, found by replaying each step with each of its outcomes.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "alea/model/games/own.hpp"
#include "alea/model/games/own/states.hpp"

namespace alea {

struct Unfolding {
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
    std::uint32_t state = 0;  // whose step it is part of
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

  // The node at which the question is asked.
  Id node_of(const Question& question) const;

  // Plays the step that a choice is part of again, and shows `look` its question.
  void revisit(Id choice, const OwnGame& game,
               const std::function<void(const Question&)>& look) const;

  std::vector<Node> nodes;  // the game starts at the first
  std::vector<Id> edges;
  std::vector<Record> records = std::vector<Record>(1);  // the first is empty
  StateSet states;
  std::vector<Id> roots;  // by state: where its step starts
  std::uint64_t replays = 0;
};

// About a minute's work in Lua.
inline constexpr std::uint64_t kMostReplays = 30'000'000;

// Throws TooLarge past `most_replays`, and NeverEnds if a state has no way to an end.
Unfolding unfold(const OwnGame& game, std::span<const OwnPolicy> seats, std::uint64_t most_replays);

}  // namespace alea
