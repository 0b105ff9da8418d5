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
  for (int edge = 0; edge < static_cast<int>(node.edge_count); ++edge) {
    moves.push_back(space.move_of(node, edge));
    if (find_moves(space, space.edges_of(id)[edge], goal, seen, moves)) return true;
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
  const Node& node = nodes[choice];
  StepStart from = start_of(node.state);
  std::set<Id> seen;
  find_moves(*this, roots[node.state], choice, seen, from.moves);
  Revisitor actions(from.moves,
                    listing.splits_steps ? std::nullopt : std::optional(move_of(node, 0)), look);
  Step step(game.scores, actions);
  step.set_number(from.number);
  try {
    step.play(*game.model, from.state);
  } catch (const HasLooked&) {  // NOLINT(bugprone-empty-catch): the rest of the step is not needed
  }
}

}  // namespace alea
