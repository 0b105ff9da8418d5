#include "exact/unrolled_cycle.hpp"

#include <algorithm>

namespace alea::exact {
namespace {

constexpr double kStepsForACopy = 150;
constexpr std::size_t kMostCopies = 6'000'000;
// The probability that may be left to reach further copies; and that, once there are too many.
constexpr double kLittleLeft = 1e-20;
constexpr double kMostLeft = 1e-12;

}  // namespace

UnrolledCycle::UnrolledCycle(const Graph& graph, std::span<const NodeId> nodes,
                             RunningTotals& totals, const std::vector<bool>& matters)
    : graph_(graph), nodes_(nodes.begin(), nodes.end()), totals_(totals), matters_(matters) {
  std::ranges::sort(nodes_);
}

bool UnrolledCycle::is_exit(Copy copy) const {
  return !std::ranges::binary_search(nodes_, copy.node) || totals_.are_final(copy.totals);
}

NodeId UnrolledCycle::number_of(Copy copy, std::vector<NodeId>& queue) {
  const NodeId id = copies_.number(copy);
  if (id < unrolled_.nodes.size()) return id;
  unrolled_.nodes.emplace_back();
  if (!is_exit(copy)) queue.push_back(id);
  return id;
}

// Breadth first. What is still in the queue joins the frontier.
void UnrolledCycle::expand(std::vector<NodeId> queue, std::size_t most_copies) {
  std::size_t done = 0;
  for (; done < queue.size() && copies_.size() < most_copies; ++done) {
    throw_if_stopped();
    const NodeId id = queue[done];
    const Copy from = copies_[id];
    const Node& node = graph_.nodes[from.node];
    const RunningTotals::Id totals = matters_[node.record]
                                         ? totals_.after(from.totals, graph_.records[node.record])
                                         : from.totals;
    unrolled_.nodes[id] = {.first_edge = static_cast<std::uint32_t>(unrolled_.edges.size()),
                           .edge_count = node.edge_count,
                           .total_ways = node.total_ways};
    for (const Edge& edge : graph_.edges_of(from.node))
      unrolled_.edges.push_back({number_of({edge.to, totals}, queue), edge.ways});
  }
  frontier_.insert(frontier_.end(), queue.begin() + static_cast<std::ptrdiff_t>(done), queue.end());
}

// Takes them out of the frontier. The rest of it holds less than kLittleLeft in all.
std::vector<NodeId> UnrolledCycle::likely_frontier() {
  const double least = kLittleLeft / static_cast<double>(10 * frontier_.size());
  const auto likely = std::ranges::stable_partition(
      frontier_, [&](NodeId id) { return visits_[id].value() < least; });
  std::vector<NodeId> taken(likely.begin(), likely.end());
  frontier_.erase(likely.begin(), likely.end());
  return taken;
}

void UnrolledCycle::solve(std::span<const Visits> starts, StepBudget& budget,
                          double fractions_until) {
  constexpr std::size_t kFirstCopiesOfANode = 32;
  std::vector<NodeId> queue;
  for (const Visits& start : starts) number_of({start.node, start.totals}, queue);
  for (std::size_t most = (kFirstCopiesOfANode * nodes_.size()) + (4 * starts.size());; most *= 2) {
    const double affordable = (budget.effort.most_steps - budget.spent) / kStepsForACopy;
    expand(std::move(queue),
           std::min({most, kMostCopies, 1 + static_cast<std::size_t>(affordable)}));
    budget.spend((kStepsForACopy * static_cast<double>(copies_.size())) +
                 (kStepsToBuildAnEdge * static_cast<double>(unrolled_.edges.size())));
    const bool in_fractions = frontier_.empty() && budget.spent <= fractions_until;
    ByNode starting(copies_.size());
    for (std::size_t i = 0; i < starts.size(); ++i)
      starting[i] = in_fractions ? starts[i].times : Number::floating(starts[i].times.value());
    visits_ =
        Flow(unrolled_, std::vector<bool>(copies_.size()), Number::one(in_fractions), budget.effort)
            .forward(std::move(starting))
            .visits;
    missing_ = 0;
    for (const NodeId id : frontier_) missing_ += visits_[id].value();
    if (missing_ <= (copies_.size() < kMostCopies ? kLittleLeft : kMostLeft)) return;
    if (copies_.size() >= kMostCopies) budget.refuse_size();
    queue = likely_frontier();
  }
}

void UnrolledCycle::for_each_visit(const std::function<void(Visits, bool has_left)>& use) {
  for (NodeId id = 0; id < copies_.size(); ++id) {
    const Copy copy = copies_[id];
    const bool has_no_edges = unrolled_.nodes[id].ends();
    if (visits_[id].is_zero() || (has_no_edges && !is_exit(copy))) continue;
    use({copy.node, copy.totals, std::move(visits_[id])}, has_no_edges);
  }
}

}  // namespace alea::exact
