#include "exact/components.hpp"

#include <algorithm>
#include <numeric>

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

  // A counting sort, the highest level first. A component's nodes stay together and in order.
  Components sorted_by_level(const Components& found) const {
    Components sorted{.order = std::vector<NodeId>(found.order.size()),
                      .level_starts = std::vector<std::size_t>(top_level_ + 1)};
    const auto rank_of = [&](NodeId node) { return top_level_ - (low_link_[node] - kPlaced); };
    std::vector<std::size_t> next(top_level_ + 1);
    for (NodeId node = 0; node < low_link_.size(); ++node) ++next[rank_of(node)];
    std::exclusive_scan(next.begin(), next.end(), sorted.level_starts.begin(), std::size_t{0});
    next = sorted.level_starts;
    auto cycle = found.cycles.begin();
    for (std::size_t begin = 0; begin < found.order.size();) {
      const bool is_cycle = cycle != found.cycles.end() && cycle->begin == begin;
      const std::size_t size = is_cycle ? (cycle++)->end - begin : 1;
      std::size_t& place = next[rank_of(found.order[begin])];
      std::copy_n(&found.order[begin], size, &sorted.order[place]);
      if (is_cycle) sorted.cycles.push_back({place, place + size});
      place += size;
      begin += size;
    }
    std::ranges::sort(sorted.cycles, {}, &Components::Component::begin);
    return sorted;
  }

 private:
  static constexpr std::uint32_t kUnseen = 0;
  static constexpr std::uint32_t kPlaced = 1U << 31U;  // and above it, the level

  struct Frame {
    NodeId node;
    std::uint32_t number;
    std::uint32_t next_edge;
    std::uint32_t end_of_edges;
    std::uint32_t level = 0;     // of its component, from the edges seen so far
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
      const NodeId to = graph_.target(frame.next_edge);
      if (absorbing_[to]) continue;
      if (low_link_[to] == kUnseen) return enter(to);
      frame.has_self_loop = frame.has_self_loop || to == frame.node;
      low_link_[frame.node] = std::min(low_link_[frame.node], low_link_[to]);
      if (low_link_[to] >= kPlaced)
        frame.level = std::max(frame.level, low_link_[to] - kPlaced + 1);
    }
    if (low_link_[frame.node] == frame.number) {
      place_component(frame);
    } else {
      std::uint32_t& of_parent = path_[path_.size() - 2].level;
      of_parent = std::max(of_parent, frame.level);
    }
    path_.pop_back();
  }

  void place_component(const Frame& root) {
    const std::size_t end = free_;
    top_level_ = std::max(top_level_, root.level);
    while (low_link_[root.node] < kPlaced) {
      low_link_[stack_.back()] = kPlaced + root.level;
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
  std::uint32_t top_level_ = 0;
  std::size_t free_ = graph_.size();  // components are found last first
  Components found_;
};

}  // namespace

Components find_components(const Graph& graph, const std::vector<bool>& absorbing) {
  return Tarjan(ViewOfGraph(graph), absorbing).run();
}

Components components_by_level(const GraphView& graph) {
  const std::vector<bool> none(graph.size());
  Tarjan search(graph, none);
  return search.sorted_by_level(search.run());
}

}  // namespace alea::exact
