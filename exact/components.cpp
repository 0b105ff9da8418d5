#include "alea/exact/components.hpp"

#include <algorithm>
#include <limits>

namespace alea::exact {
namespace {

// Tarjan's algorithm, with a stack of its own since a path can be millions of nodes long.
class Search {
 public:
  Search(const Graph& graph, const std::vector<bool>& held)
      : graph_(graph), held_(held), lowest_(graph.nodes.size(), kUnseen) {
    found_.order.resize(graph.nodes.size());
  }

  Components run() {
    for (NodeId root = 0; root < graph_.nodes.size(); ++root) {
      if (lowest_[root] == kUnseen) enter(root);
      while (!path_.empty()) advance();
    }
    std::ranges::reverse(found_.cycles);
    return std::move(found_);
  }

 private:
  static constexpr std::uint32_t kUnseen = 0;
  static constexpr std::uint32_t kPlaced = std::numeric_limits<std::uint32_t>::max();

  struct Frame {
    NodeId node;
    std::uint32_t number;
    std::uint32_t next_edge = 0;
    bool returns = false;  // has an edge to itself
  };

  void enter(NodeId node) {
    lowest_[node] = ++numbered_;
    path_.push_back({node, numbered_});
    open_.push_back(node);
  }

  void advance() {
    Frame& frame = path_.back();
    const auto edges = graph_.edges_of(frame.node);
    for (; frame.next_edge < edges.size(); ++frame.next_edge) {
      const NodeId to = edges[frame.next_edge].to;
      if (held_[to]) continue;
      if (lowest_[to] == kUnseen) return enter(to);
      frame.returns = frame.returns || to == frame.node;
      lowest_[frame.node] = std::min(lowest_[frame.node], lowest_[to]);
    }
    if (lowest_[frame.node] == frame.number) place_component(frame);
    path_.pop_back();
  }

  void place_component(const Frame& root) {
    const std::size_t end = free_;
    while (lowest_[root.node] != kPlaced) {
      lowest_[open_.back()] = kPlaced;
      found_.order[--free_] = open_.back();
      open_.pop_back();
    }
    if (end - free_ > 1 || root.returns) found_.cycles.push_back({free_, end});
  }

  const Graph& graph_;
  const std::vector<bool>& held_;
  std::vector<std::uint32_t> lowest_;
  std::vector<Frame> path_;
  std::vector<NodeId> open_;
  std::uint32_t numbered_ = 0;
  std::size_t free_ = graph_.nodes.size();  // components are found last first
  Components found_;
};

}  // namespace

Components find_components(const Graph& graph, const std::vector<bool>& held) {
  return Search(graph, held).run();
}

}  // namespace alea::exact
