#include "exact/components.hpp"

#include <algorithm>
#include <limits>

namespace alea::exact {
namespace {

// Uses an explicit stack, since a path can be millions of nodes long.
template <class View>
class Tarjan {
 public:
  Tarjan(const View& graph, const std::vector<bool>& absorbing)
      : graph_(graph), absorbing_(absorbing), low_link_(graph.size(), kUnseen) {
    found_.order.resize(graph.size());
  }

  Components run() {
    for (NodeId root = 0; root < graph_.size(); ++root) {
      if (low_link_[root] == kUnseen) enter(root);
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
    std::uint32_t next_edge;
    std::uint32_t end_of_edges;
    bool has_self_loop = false;  // has an edge to itself
  };

  void enter(NodeId node) {
    low_link_[node] = ++numbered_;
    const Node at = graph_.node(node);
    path_.push_back({node, numbered_, at.first_edge, at.first_edge + at.edge_count});
    stack_.push_back(node);
  }

  void advance() {
    Frame& frame = path_.back();
    for (; frame.next_edge < frame.end_of_edges; ++frame.next_edge) {
      const NodeId to = graph_.edge(frame.next_edge).to;
      if (absorbing_[to]) continue;
      if (low_link_[to] == kUnseen) return enter(to);
      frame.has_self_loop = frame.has_self_loop || to == frame.node;
      low_link_[frame.node] = std::min(low_link_[frame.node], low_link_[to]);
    }
    if (low_link_[frame.node] == frame.number) place_component(frame);
    path_.pop_back();
  }

  void place_component(const Frame& root) {
    const std::size_t end = free_;
    while (low_link_[root.node] != kPlaced) {
      low_link_[stack_.back()] = kPlaced;
      found_.order[--free_] = stack_.back();
      stack_.pop_back();
    }
    if (end - free_ > 1 || root.has_self_loop) found_.cycles.push_back({free_, end});
  }

  const View& graph_;
  const std::vector<bool>& absorbing_;
  std::vector<std::uint32_t> low_link_;
  std::vector<Frame> path_;
  std::vector<NodeId> stack_;
  std::uint32_t numbered_ = 0;
  std::size_t free_ = graph_.size();  // components are found last first
  Components found_;
};

}  // namespace

Components find_components(const Graph& graph, const std::vector<bool>& absorbing) {
  return Tarjan(ViewOfGraph(graph), absorbing).run();
}

Components find_components(const GraphView& graph) {
  return Tarjan(graph, std::vector<bool>(graph.size())).run();
}

}  // namespace alea::exact
