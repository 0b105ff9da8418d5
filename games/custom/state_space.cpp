#include "games/custom/state_space.hpp"

#include <bit>
#include <cstring>
#include <set>
#include <utility>

namespace alea {
namespace {

// Finds the moves that lead from a node to another in the same step.
bool find_moves(const StateSpace& space, StateSpace::Id id, StateSpace::Id goal,
                std::set<StateSpace::Id>& seen, std::vector<int>& moves) {
  if (id == goal) return true;
  const StateSpace::Node& node = space.nodes[id];
  const bool in_the_step = node.state == space.nodes[goal].state && !node.records();
  if (!in_the_step || !seen.insert(id).second) return false;
  for (int edge = 0; edge < node.edge_count; ++edge) {
    moves.push_back(node.kind == StateSpace::Kind::decided ? static_cast<int>(node.detail) : edge);
    if (find_moves(space, space.edges_of(id)[edge], goal, seen, moves)) return true;
    moves.pop_back();
  }
  return false;
}

// Replays the moves, and passes the next question to `look`. The rest of the step takes the first
// face or option each time, which exploration has shown to be safe.
class Revisitor final : public ActionSource {
 public:
  Revisitor(std::span<const int> moves, int then, const std::function<void(const Question&)>& look)
      : moves_(moves), then_(then), look_(look) {}

  int roll(const Items& /*faces*/) override { return next_move() + 1; }

  int choose(const Question& question) override {
    if (made_ != moves_.size()) return next_move();
    look_(question);
    ++made_;
    return then_;
  }

 private:
  int next_move() { return made_ < moves_.size() ? moves_[made_++] : 0; }

  std::span<const int> moves_;
  int then_;
  const std::function<void(const Question&)>& look_;
  std::size_t made_ = 0;
};

}  // namespace

NumberedState NumberedState::of(std::string_view bytes, StepLimit limit) {
  if (limit != StepLimit::in_state || bytes.empty()) return {bytes};
  NumberedState own = {bytes.substr(sizeof own.number)};
  std::memcpy(&own.number, bytes.data(), sizeof own.number);
  return own;
}

std::string NumberedState::bytes() const {
  if (state.empty()) return {};
  return std::string(reinterpret_cast<const char*>(&number), sizeof number).append(state);
}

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

StateSpace::Id StateSpace::node_of(const Question& question) const {
  const auto state = limit == StepLimit::in_state
                         ? states.find(NumberedState{question.from, question.so_far.number}.bytes())
                         : states.find(question.from);
  if (!state) throw std::logic_error("a solved strategy met a state that its solver never saw");
  Id id = roots[*state];
  for (const int move : question.so_far.moves)
    id = edges_of(id)[nodes[id].kind == Kind::decided ? 0 : move];
  return id;
}

void StateSpace::revisit(Id choice, const CustomGame& game,
                         const std::function<void(const Question&)>& look) const {
  const Node& node = nodes[choice];
  std::set<Id> seen;
  std::vector<int> moves;
  find_moves(*this, roots[node.state], choice, seen, moves);
  Revisitor actions(moves, static_cast<int>(node.detail), look);
  const NumberedState from = NumberedState::of(states[node.state], limit);
  Step step(game.scores, actions);
  step.set_number(from.number);
  step.play(*game.model, from.state);
}

}  // namespace alea
