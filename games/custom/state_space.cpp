#include "alea/model/games/own/unfolding.hpp"

#include <set>

namespace alea {
namespace {

// Finds the moves that lead from a node to another in the same step.
class PathFinder {
 public:
  PathFinder(const Unfolding& all, Unfolding::Id goal) : all_(all), goal_(goal) {}

  bool search(Unfolding::Id id) {
    if (id == goal_) return true;
    const Unfolding::Node& node = all_.nodes[id];
    const bool in_the_step = node.state == all_.nodes[goal_].state && !node.records();
    if (!in_the_step || !seen_.insert(id).second) return false;
    for (int edge = 0; edge < node.edge_count; ++edge) {
      moves.push_back(node.kind == Unfolding::Kind::decided ? static_cast<int>(node.detail) : edge);
      if (search(all_.edges_of(id)[edge])) return true;
      moves.pop_back();
    }
    return false;
  }

  std::vector<int> moves;

 private:
  const Unfolding& all_;
  Unfolding::Id goal_;
  std::set<Unfolding::Id> seen_;
};

// Makes the moves, and looks at the question that follows them. The rest of the step takes the
// first of everything, which the unfolding has shown to be safe.
class Revisitor final : public Umpire {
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

Unfolding::Id Unfolding::node_of(const Question& question) const {
  const auto state = states.find(question.from);
  if (!state) throw std::logic_error("a solved strategy met a state that its solver never saw");
  Id id = roots[*state];
  for (const int move : question.moves)
    id = edges_of(id)[nodes[id].kind == Kind::decided ? 0 : move];
  return id;
}

void Unfolding::revisit(Id choice, const OwnGame& game,
                        const std::function<void(const Question&)>& look) const {
  const Node& node = nodes[choice];
  PathFinder path(*this, choice);
  path.search(roots[node.state]);
  Revisitor umpire(path.moves, static_cast<int>(node.detail), look);
  Step(game.scores, umpire).play(*game.rulebook, states[node.state]);
}

}  // namespace alea
