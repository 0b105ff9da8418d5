// Every way that a user's game can go, found by replaying each step with each of its outcomes.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "alea/model/digest.hpp"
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

// A game with its strategies seated. It is unfolded once, for the simulator and the solver alike.
class SeatedGame {
 public:
  SeatedGame(OwnGame game, std::vector<OwnPolicy> seats)
      : game_(std::move(game)), seats_(std::move(seats)) {}

  const OwnGame& game() const { return game_; }
  const std::vector<OwnPolicy>& seats() const { return seats_; }

  // Whether this throws TooLarge depends on the limit alone, and not on earlier calls.
  std::shared_ptr<const Unfolding> unfolded(std::uint64_t most_replays) const;

 private:
  OwnGame game_;
  std::vector<OwnPolicy> seats_;

  mutable std::mutex mutex_;
  mutable std::shared_ptr<const Unfolding> unfolded_;
  mutable std::optional<TooLarge> refusal_;
  mutable std::uint64_t refused_at_ = 0;
};

// A guaranteed range for what the best play is worth to the first seat, in its own terms.
struct WorthBound {
  double low, high;
};

struct OwnPlayers {
  std::shared_ptr<const SeatedGame> seated;
  Digest digest;
  std::optional<WorthBound> bound;  // when a strategy was solved
};

}  // namespace alea
