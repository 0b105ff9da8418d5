#include "games/custom/state_space.hpp"

#include <bit>
#include <cstring>
#include <unordered_set>
#include <utility>

namespace alea {
namespace {

// Goes depth first through a step, until `is_goal` says so. `moves` always lead to where it is.
bool search_step(const StateSpace& space, StateSpace::Id id, std::size_t state,
                 std::unordered_set<StateSpace::Id>& seen, std::vector<int>& moves,
                 const auto& is_goal) {
  const StateSpace::Node& node = space.nodes[id];
  if (node.state != state || node.records() || !seen.insert(id).second) return false;
  if (is_goal(id)) return true;
  for (int edge = 0; edge < static_cast<int>(node.edge_count); ++edge) {
    moves.push_back(space.move_of(node, edge));
    if (search_step(space, space.edges_of(id)[edge], state, seen, moves, is_goal)) return true;
    moves.pop_back();
  }
  return false;
}

struct HasLooked : std::exception {};

// Replays the moves, and passes the next question to `look`. The rest of the step takes the first
// face or option each time, which exploration has shown to be safe unless it splits steps.
class Revisitor final : public ActionSource {
 public:
  Revisitor(std::span<const int> moves, std::optional<int> then,
            const std::function<void(const Question&)>& look)
      : moves_(moves), then_(then), look_(look) {}

  int roll(const Items& /*faces*/) override { return next_move() + 1; }

  int pick(const Weights& weights) override {
    return made_ < moves_.size() ? next_move() : weights.next_possible();
  }

  int choose(const Question& question) override {
    if (made_ != moves_.size()) return next_move();
    look_(question);
    ++made_;
    if (!then_) throw HasLooked();
    return *then_;
  }

 private:
  int next_move() { return made_ < moves_.size() ? moves_[made_++] : 0; }

  std::span<const int> moves_;
  std::optional<int> then_;  // nothing stops the step there
  const std::function<void(const Question&)>& look_;
  std::size_t made_ = 0;
};

void replay_to(const StateSpace& space, StateSpace::Id choice, const StepStart& from,
               const CustomGame& game, const std::function<void(const Question&)>& look) {
  const int first = space.move_of(space.nodes[choice], 0);
  Revisitor actions(from.moves, space.listing.splits_steps ? std::nullopt : std::optional(first),
                    look);
  Step step(game.scores, actions);
  step.set_number(from.number);
  try {
    step.play(*game.model, from.state);
  } catch (const HasLooked&) {  // NOLINT(bugprone-empty-catch): the rest of the step is not needed
  }
}

}  // namespace

std::size_t StateSet::slot_of(std::string_view state, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    if (slot.number == kFree || (slot.hash == hash && (*this)[slot.number] == state)) return at;
  }
}

void StateSet::put_new(Slot slot) const {
  std::size_t at = slot.hash;
  while (slots_[at & (slots_.size() - 1)].number != kFree) ++at;
  slots_[at & (slots_.size() - 1)] = slot;
}

std::uint32_t StateSet::number(std::string_view state, std::uint32_t hash) {
  Slot& slot = slots_[slot_of(state, hash)];
  if (slot.number != kFree) return slot.number;
  const auto fresh = static_cast<std::uint32_t>(size());
  slot = {fresh, hash};
  add(state);
  if (2 * size() > slots_.size()) {
    for (const Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (old.number != kFree) put_new(old);
    }
  }
  return fresh;
}

std::optional<std::uint32_t> StateSet::find(std::string_view state) const {
  std::call_once(*is_indexed_, [&] {
    if (!slots_.empty()) return;
    slots_.resize(std::bit_ceil(2 * size()));
    for (std::uint32_t known = 0; known < size(); ++known)
      put_new({known, hash_of((*this)[known])});
  });
  const Slot& slot = slots_[slot_of(state, hash_of(state))];
  return slot.number != kFree ? std::optional(slot.number) : std::nullopt;
}

int StateSpace::move_of(const Node& node, int edge) const {
  if (node.has_lottery()) return lotteries[node.detail].moves[edge];
  return node.kind == Kind::decided ? static_cast<int>(node.detail) : edge;
}

std::optional<StateSpace::Id> StateSpace::follow(const StepStart& from, std::span<const int> moves,
                                                 Record* recorded) const {
  const auto state = listing.limit == StepLimit::in_state ? states.find(from.bytes(listing))
                                                          : states.find(from.state);
  if (!state && !is_cut) throw std::logic_error("a game met a state that its listing never saw");
  if (!state) return std::nullopt;
  Id id = roots[*state];
  for (const int move : moves) {
    const Node& node = nodes[id];
    int edge = node.kind == Kind::decided ? 0 : move;
    if (node.has_lottery()) edge = lotteries[node.detail].edge_of(move);
    if (std::cmp_greater_equal(edge, std::uint32_t{node.edge_count})) return std::nullopt;
    id = edges_of(id)[edge];
    if (nodes[id].records() && recorded != nullptr) {
      for (const auto [variable, amount] : records[nodes[id].detail])
        add_to_record(*recorded, variable, amount);
    }
    if (nodes[id].kind == Kind::pass && roots[nodes[id].state] != id) id = edges_of(id)[0];
  }
  return nodes[id].kind != Kind::cut ? std::optional(id) : std::nullopt;
}

void StateSpace::revisit(Id choice, const CustomGame& game,
                         const std::function<void(const Question&)>& look) const {
  const std::size_t state = nodes[choice].state;
  StepStart from = start_of(state);
  std::unordered_set<Id> seen;
  search_step(*this, roots[state], state, seen, from.moves, [&](Id id) { return id == choice; });
  replay_to(*this, choice, from, game, look);
}

void StateSpace::revisit_open_choices(std::size_t state, const CustomGame& game,
                                      const std::function<void(Id, const Question&)>& look) const {
  StepStart from = start_of(state);
  std::unordered_set<Id> seen;
  search_step(*this, roots[state], state, seen, from.moves, [&](Id id) {
    if (nodes[id].kind == Kind::open)
      replay_to(*this, id, from, game, [&](const Question& question) { look(id, question); });
    return false;
  });
}

}  // namespace alea
