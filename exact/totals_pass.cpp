#include "exact/totals_pass.hpp"

#include <utility>

#include "exact/flow.hpp"
#include "exact/unrolled_cycle.hpp"

namespace alea::exact {
namespace {

constexpr double kStepsToPush = 10;
constexpr double kStepsInFractions = 1e7;  // after so many, they would take seconds
constexpr double kMostWaiting = 4e7;
constexpr std::size_t kMostTotals = 10'000'000;

// Where a game has no longest, less probability than this is not followed.
constexpr double kTooRare = 1e-25;

class TotalsPass {
 public:
  TotalsPass(const Graph& graph, RunningTotals totals, StepBudget& budget,
             const RecordWatcher& watch)
      : graph_(graph),
        totals_(std::move(totals)),
        budget_(budget),
        watch_(watch),
        parts_(find_components(graph, ticks_of(graph))),
        waiting_(graph.nodes.size()),
        at_ticks_(graph.clock > 0 ? graph.nodes.size() : 0),
        fractions_until_(budget.effort.fractions ? budget.spent + kStepsInFractions : 0),
        too_rare_(graph.clock > 0 || !parts_.cycles.empty() ? kTooRare : 0) {
    for (const Record& record : graph.records) matters_.push_back(totals_.changes_with(record));
  }

  JointDistribution run() {
    wait(waiting_[0], {RunningTotals::kZeros, Number::one(budget_.effort.fractions)});
    for (periods_left_ = std::max(graph_.clock, 1U); held_ > 0; --periods_left_) {
      play_period();
      std::swap(waiting_, at_ticks_);
    }
    JointDistribution joint{.missing = missing_};
    for (RunningTotals::Id id = 0; id < ended_.size(); ++id) joint.add(totals_[id], ended_[id]);
    return joint;
  }

 private:
  struct Mass {
    RunningTotals::Id totals;
    Number chance;
  };

  void play_period() {
    budget_.spend(static_cast<double>(graph_.nodes.size()));
    const std::span<const NodeId> order = parts_.order;
    std::size_t done = 0;
    for (const auto [begin, end] : parts_.cycles) {
      for (; done < begin; ++done) pass_node(order[done]);
      pass_cycle(order.subspan(begin, end - begin));
      done = end;
    }
    for (; done < order.size(); ++done) pass_node(order[done]);
  }

  void wait(std::vector<Mass>& list, Mass mass) {
    list.push_back(std::move(mass));
    ++held_;
  }

  // What waits at the node, with one entry for each tuple of totals.
  std::vector<Mass> take(NodeId node) {
    if (held_ > kMostWaiting || totals_.size() > kMostTotals) budget_.refuse_size();
    std::vector<Mass> merged;
    places_.resize(totals_.size());
    for (Mass& mass : std::exchange(waiting_[node], {})) {
      --held_;
      if (budget_.spent > fractions_until_) mass.chance = Number::floating(mass.chance.value());
      std::uint32_t& place = places_[mass.totals];
      if (place < merged.size() && merged[place].totals == mass.totals) {
        merged[place].chance += mass.chance;
      } else {
        place = static_cast<std::uint32_t>(merged.size());
        merged.push_back(std::move(mass));
      }
    }
    std::erase_if(merged, [&](const Mass& mass) {
      const bool is_dropped = !mass.chance.is_fraction() && mass.chance.value() < too_rare_;
      if (is_dropped) missing_ += mass.chance.value();
      return is_dropped;
    });
    return merged;
  }

  void note(std::uint32_t record, const Mass& mass) {
    if (watch_ && matters_[record])
      watch_(totals_[mass.totals], graph_.records[record], mass.chance);
  }

  RunningTotals::Id after(RunningTotals::Id totals, std::uint32_t record) {
    return matters_[record] ? totals_.after(totals, graph_.records[record]) : totals;
  }

  void end_with(std::uint32_t record, const Mass& mass) {
    note(record, mass);
    const RunningTotals::Id totals = after(mass.totals, record);
    ended_.resize(totals_.size());
    ended_[totals] += mass.chance;
  }

  void arrive(NodeId to, Mass mass) {
    const Node& node = graph_.nodes[to];
    if (node.ends() || (node.tick && periods_left_ == 1) || totals_.are_final(mass.totals))
      return end_with(node.record, mass);
    wait(node.tick ? at_ticks_[to] : waiting_[to], std::move(mass));
  }

  void pass_node(NodeId id) {
    if (waiting_[id].empty()) return;
    const Node& node = graph_.nodes[id];
    const std::uint32_t record = node.records_visits() ? node.record : 0;
    const std::vector<Mass> masses = take(id);
    budget_.spend(kStepsToPush * static_cast<double>(masses.size()) * node.edge_count);
    for (const Mass& mass : masses) {
      if (node.ends()) {
        end_with(node.record, mass);
        continue;
      }
      note(record, mass);
      const RunningTotals::Id totals = after(mass.totals, record);
      const Number share = mass.chance / node.total_ways;
      for (const Edge& edge : graph_.edges_of(id))
        arrive(edge.to, {totals, graph_.times_ways(share, edge)});
    }
  }

  void pass_cycle(std::span<const NodeId> nodes) {
    std::vector<UnrolledCycle::Visits> starts;
    for (const NodeId node : nodes) {
      for (Mass& mass : take(node)) starts.push_back({node, mass.totals, std::move(mass.chance)});
    }
    if (starts.empty()) return;
    UnrolledCycle cycle(graph_, nodes, totals_, matters_);
    cycle.solve(starts, budget_, fractions_until_);
    missing_ += cycle.missing();
    cycle.for_each_visit([&](UnrolledCycle::Visits visits, bool has_left) {
      Mass mass = {visits.totals, std::move(visits.times)};
      has_left ? arrive(visits.node, std::move(mass))
               : note(graph_.nodes[visits.node].record, mass);
    });
  }

  const Graph& graph_;
  RunningTotals totals_;
  StepBudget& budget_;
  const RecordWatcher& watch_;
  Components parts_;
  std::vector<bool> matters_;                // by record
  std::vector<std::vector<Mass>> waiting_;   // by node
  std::vector<std::vector<Mass>> at_ticks_;  // for the next period
  std::vector<Number> ended_;                // by totals
  std::vector<std::uint32_t> places_;        // by totals, for take()
  double held_ = 0;                          // entries that wait
  double fractions_until_;                   // a number of steps spent
  double too_rare_;
  double missing_ = 0;
  std::uint32_t periods_left_ = 0;
};

}  // namespace

JointDistribution joint_of_totals(const Graph& graph, RunningTotals totals, StepBudget& budget,
                                  const RecordWatcher& watch) {
  return TotalsPass(graph, std::move(totals), budget, watch).run();
}

}  // namespace alea::exact
