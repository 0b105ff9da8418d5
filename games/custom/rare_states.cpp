// Interval iteration on the greatest chance of reaching an unlisted state: one bound starts from 0
// and rises, and the other starts from 1 and falls.
#include "games/custom/rare_states.hpp"

#include <algorithm>
#include <random>

#include "core/context.hpp"

namespace alea {
namespace {

using NodeId = StateSpace::Id;

class Reach {
 public:
  Reach(const StateSpace& space, std::size_t listed) : space_(space), listed_(listed) {}

  // Far cheaper than the iteration, and enough for most games.
  bool is_met_by_a_sample() const {
    constexpr int kGames = 64;
    constexpr int kMovesInAGame = 2000;
    std::mt19937_64 generator(listed_);
    for (int game = 0; game < kGames; ++game) {
      NodeId id = 0;
      for (int moves = 0; moves < kMovesInAGame && is_open(id); ++moves) {
        double left = static_cast<double>(generator() >> 11U) * 0x1p-53;
        std::size_t edge = 0;
        while (edge + 1 < space_.edges_of(id).size() && (left -= chance_of(id, edge)) >= 0) ++edge;
        id = space_.edges_of(id)[edge];
      }
      if (is_beyond(id)) return true;
    }
    return false;
  }

  std::optional<double> bound(double& steps_left) {
    list_rows();
    while (steps_left > 0) {
      throw_if_stopped();
      steps_left -= static_cast<double>(links_.size() + rows_.size());
      for (const Row& row : rows_) bounds_[row.node] = backed_up(row);
      if (bounds_[0].low > kNegligibleChance) break;
      if (bounds_[0].high <= kNegligibleChance) return bounds_[0].high;
    }
    return std::nullopt;
  }

 private:
  struct Bounds {
    double low = 0, high = 0;
  };
  struct Link {
    NodeId to;
    double chance;
  };
  struct Row {
    NodeId node;
    bool is_choice;
    std::size_t first, end;  // in links_
  };

  bool is_beyond(NodeId id) const {
    const std::uint32_t state = space_.nodes[id].state;
    return state >= listed_ && space_.roots[state] == id;
  }
  bool is_open(NodeId id) const { return !is_beyond(id) && space_.nodes[id].edge_count > 0; }

  double chance_of(NodeId id, std::size_t edge) const {
    const StateSpace::Node& node = space_.nodes[id];
    return node.has_lottery() ? space_.lotteries[node.detail].chances[edge] : 1.0 / node.edge_count;
  }

  // Depth first, so that each comes after most of those that it leads to.
  void list_rows() {
    bounds_.resize(space_.nodes.size());
    std::vector<bool> is_met(space_.nodes.size());
    is_met[0] = true;
    for (std::vector<std::pair<NodeId, std::size_t>> path = {{0, 0}}; !path.empty();) {
      auto& [id, next] = path.back();
      if (!is_open(id) || next == space_.nodes[id].edge_count) {
        add_row(id);
        path.pop_back();
      } else if (const NodeId to = space_.edges_of(id)[next++]; !is_met[to]) {
        is_met[to] = true;
        path.emplace_back(to, 0);
      }
    }
  }

  void add_row(NodeId id) {
    bounds_[id] = {is_beyond(id) ? 1.0 : 0.0, is_beyond(id) || is_open(id) ? 1.0 : 0.0};
    if (!is_open(id)) return;
    const std::size_t first = links_.size();
    for (std::size_t edge = 0; const NodeId to : space_.edges_of(id)) {
      if (links_.size() == first || links_.back().to != to) links_.push_back({to, 0});
      links_.back().chance += chance_of(id, edge++);
    }
    rows_.push_back({id, space_.nodes[id].kind == StateSpace::Kind::open, first, links_.size()});
  }

  Bounds backed_up(const Row& row) const {
    constexpr double kLeastKept = 1e-200;  // smaller numbers would soon be slow to multiply
    Bounds own;
    for (const auto& [to, chance] : std::span(links_).subspan(row.first, row.end - row.first)) {
      const auto [low, high] = bounds_[to];
      own = row.is_choice ? Bounds{std::max(own.low, low), std::max(own.high, high)}
                          : Bounds{own.low + (chance * low), own.high + (chance * high)};
    }
    return {own.low < kLeastKept ? 0 : own.low, std::max(own.high, kLeastKept)};
  }

  const StateSpace& space_;
  std::size_t listed_;
  std::vector<Bounds> bounds_;  // by node
  std::vector<Row> rows_;
  std::vector<Link> links_;
};

}  // namespace

std::optional<double> negligible_chance_beyond(const StateSpace& space, std::size_t listed,
                                               double& steps_left) {
  Reach reach(space, listed);
  return steps_left <= 0 || reach.is_met_by_a_sample() ? std::nullopt : reach.bound(steps_left);
}

}  // namespace alea
