#include "exact/unrolled_cycle.hpp"

#include <algorithm>
#include <deque>
#include <utility>

namespace alea::exact {
namespace {

// Less probability than this stays where it is. The more copies there are, the sooner it stops.
double least_pushed(std::size_t copies) {
  if (copies < 500'000) return 1e-24;
  return copies < 2'000'000 ? 1e-19 : 1e-16;
}

}  // namespace

UnrolledCycle::UnrolledCycle(const Graph& graph, std::span<const NodeId> nodes,
                             RunningTotals& totals, const std::vector<bool>& matters)
    : graph_(graph), nodes_(nodes.begin(), nodes.end()), totals_(totals), matters_(matters) {
  std::ranges::sort(nodes_);
}

NodeId UnrolledCycle::number_of(Copy copy) {
  const NodeId id = copies_.number(copy);
  if (id < unrolled_.nodes.size()) return id;
  unrolled_.nodes.emplace_back();
  is_exit_.push_back(!std::ranges::binary_search(nodes_, copy.node) ||
                     totals_.are_final(copy.totals));
  return id;
}

void UnrolledCycle::expand(NodeId id) {
  const Copy from = copies_[id];
  const Node& node = graph_.nodes[from.node];
  const RunningTotals::Id totals =
      matters_[node.record] ? totals_.after(from.totals, graph_.records[node.record]) : from.totals;
  unrolled_.nodes[id] = {.first_edge = static_cast<std::uint32_t>(unrolled_.edges.size()),
                         .edge_count = node.edge_count,
                         .total_ways = node.total_ways};
  for (const Edge& edge : graph_.edges_of(from.node))
    unrolled_.edges.push_back({number_of({edge.to, totals}), edge.ways});
}

bool UnrolledCycle::expand_all(std::size_t most_copies) {
  for (NodeId id = 0; id < copies_.size(); ++id) {
    if (copies_.size() > most_copies) return false;
    if (!is_exit_[id]) expand(id);
  }
  return true;
}

void UnrolledCycle::solve(std::span<const Visits> starts, StepBudget& budget,
                          double fractions_until) {
  constexpr std::size_t kMostEliminated = 100'000;
  constexpr std::size_t kCopiesOfANode = 32;
  constexpr double kStepsToEliminate = 1000;
  for (const Visits& start : starts) number_of({start.node, start.totals});
  const bool in_fractions = budget.spent <= fractions_until;
  if (!expand_all(std::min(kMostEliminated, nodes_.size() * (kCopiesOfANode + starts.size()))))
    return push_from(starts, budget);
  budget.spend(kStepsToEliminate * static_cast<double>(copies_.size()));
  for (Edge& edge : unrolled_.edges) {
    if (!edge.is_listed()) continue;
    unrolled_.chances.push_back(graph_.chances[edge.ways - Edge::kListed]);
    edge.ways = Edge::kListed + static_cast<std::uint32_t>(unrolled_.chances.size() - 1);
  }
  ByNode starting(copies_.size());
  std::ranges::transform(starts, starting.begin(), &Visits::times);
  visits_ =
      Flow(unrolled_, std::vector<bool>(copies_.size()), Number::one(in_fractions), budget.effort)
          .forward(std::move(starting))
          .visits;
}

void UnrolledCycle::push_from(std::span<const Visits> starts, StepBudget& budget) {
  constexpr std::size_t kMostCopies = 10'000'000;
  constexpr double kStepsToMakeAnEdge = 60;
  constexpr double kStepsToFollowAnEdge = 5;
  std::vector<double> waiting(copies_.size());
  std::vector<double> passed(copies_.size());
  std::vector<bool> is_queued(copies_.size());
  std::deque<NodeId> queue;
  const auto arrive = [&](NodeId id, double chance) {
    waiting[id] += chance;
    if (is_queued[id] || is_exit_[id] || waiting[id] < least_pushed(copies_.size())) return;
    is_queued[id] = true;
    queue.push_back(id);
  };
  for (NodeId id = 0; id < starts.size(); ++id) arrive(id, starts[id].times.value());
  budget.spend(kStepsToMakeAnEdge * static_cast<double>(unrolled_.edges.size()));
  for (; !queue.empty(); queue.pop_front()) {
    const NodeId id = queue.front();
    const bool is_new = unrolled_.nodes[id].ends();
    if (is_new) {
      expand(id);
      if (copies_.size() > kMostCopies) budget.refuse_size();
      waiting.resize(copies_.size());
      passed.resize(copies_.size());
      is_queued.resize(copies_.size());
    }
    const Node& node = unrolled_.nodes[id];
    budget.spend((is_new ? kStepsToMakeAnEdge : kStepsToFollowAnEdge) * node.edge_count);
    is_queued[id] = false;
    passed[id] += waiting[id];
    const double share = std::exchange(waiting[id], 0) / static_cast<double>(node.total_ways);
    for (const Edge& edge : unrolled_.edges_of(id)) arrive(edge.to, share * graph_.ways_of(edge));
  }
  visits_.reserve(copies_.size());
  for (NodeId id = 0; id < copies_.size(); ++id) {
    visits_.push_back(Number::floating(is_exit_[id] ? waiting[id] : passed[id]));
    if (!is_exit_[id]) missing_ += waiting[id];
  }
}

void UnrolledCycle::for_each_visit(const std::function<void(Visits, bool has_left)>& use) {
  for (NodeId id = 0; id < copies_.size(); ++id) {
    if (!visits_[id].is_zero())
      use({copies_[id].node, copies_[id].totals, std::move(visits_[id])}, is_exit_[id]);
  }
}

}  // namespace alea::exact
