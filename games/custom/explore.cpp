// Explores a game's state space breadth first. Workers replay the steps; meanwhile one at a time
// numbers the new states in order, so the numbering does not depend on the workers.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "core/context.hpp"
#include "core/interner.hpp"
#include "core/parallel.hpp"
#include "games/custom/outcomes.hpp"
#include "games/custom/replay.hpp"
#include "games/custom/sample.hpp"

namespace alea {
namespace {

constexpr std::size_t kMostStates = 4'000'000;
constexpr std::size_t kMostExploredEdges = 120'000'000;
constexpr std::int64_t kMostStateBytes = std::int64_t{1} << 29U;
// If new states still appear at this depth, the state space is taken to be infinite.
constexpr std::size_t kMostStepsFromTheStart = 100'000;

// These two decide how nodes are numbered, and so a solved strategy's digest.
constexpr std::size_t kReplaysInAPart = 1000;
constexpr std::size_t kPartsInAWave = 256;

constexpr std::chrono::seconds kBetweenReports{8};

class Explorer {
 public:
  Explorer(const CustomGame& game, std::span<const CustomPolicy> seats, std::uint64_t most_replays,
           StepLimit limit)
      : game_(game), seats_(seats), most_replays_(most_replays) {
    if (game.scores.max_steps() > 0) space_.limit = limit;
  }

  StateSpace run() {
    root_of({}, StateSet::hash_of({}));
    for (std::size_t steps = 0; done_ < space_.states.size(); ++steps) {
      if (space_.limit == StepLimit::on_clock &&
          std::cmp_greater(steps, game_.scores.max_steps())) {
        end_the_rest();
        break;
      }
      if (steps > kMostStepsFromTheStart) refuse_size("its state grows without bound", 0);
      for (const std::size_t end = space_.states.size(); done_ < end;) add_wave(end);
    }
    space_.states.seal();
    return std::move(space_);
  }

 private:
  using Id = StateSpace::Id;
  using Kind = StateSpace::Kind;

  // No game comes to the states that are left with a step to spare.
  void end_the_rest() {
    const std::uint32_t unfinished =
        record_numbers_.place({{game_.scores.unfinished_variable(), 1}}, space_.records);
    for (; done_ < space_.states.size(); ++done_)
      space_.nodes[space_.roots[done_]].detail = unfinished;
  }

  void add_wave(std::size_t end) {
    states_before_wave_ = space_.states.size();
    last_before_wave_ = space_.states[states_before_wave_ - 1];
    const std::size_t part_size = 1 + (kReplaysInAPart * done_ / (space_.replays + 1));
    end = std::min(end, done_ + (part_size * kPartsInAWave));
    ReplayBudget budget{space_.replays, most_replays_, kMostStateBytes,
                        [this](std::uint64_t replays) { report(replays); }};
    try {
      add_parts(part_size, end, budget);
    } catch (const ReplayBudgetExceeded&) {
      refuse_size(budget.replays > most_replays_
                      ? fmt::format("its steps have over {} outcomes", with_commas(most_replays_))
                      : "its states fill the memory allowed",
                  budget.replays);
    }
    if (space_.states.size() > kMostStates)
      refuse_size(fmt::format("it has over {} states", with_commas(kMostStates)), 0);
    if (space_.edges.size() > kMostExploredEdges || space_.states.bytes() > kMostStateBytes)
      refuse_size("its states fill the memory allowed", space_.replays);
  }

  void add_parts(std::size_t part_size, std::size_t end, ReplayBudget& budget) {
    const StateList wave = space_.states.slice(done_, end);  // adding states may move them
    in_pipeline((wave.size() + part_size - 1) / part_size, [&](std::size_t part) {
      const std::size_t first = part * part_size;
      std::vector<std::string_view> states;
      for (std::size_t state = first; state < std::min(wave.size(), first + part_size); ++state)
        states.push_back(wave[state]);
      return [this, outcomes = outcomes_of(game_, seats_, states, done_ + first, space_.limit,
                                           budget)] { add(outcomes); };
    });
    done_ = end;
  }

  void add(const Outcomes& part) {
    const std::vector<Id> leaves = number_leaves(part);
    std::vector<Id> ids(part.nodes.size());
    auto root = part.roots.begin();
    for (std::uint32_t local = 0; local < part.nodes.size(); ++local) {
      StateSpace::Node node = part.nodes[local];
      const auto edges = std::span(part.edges).subspan(node.first_edge, node.edge_count);
      node.first_edge = static_cast<std::uint32_t>(space_.edges.size());
      for (const std::uint32_t to : edges)
        space_.edges.push_back((to & Outcomes::kLeaf) != 0 ? leaves[to ^ Outcomes::kLeaf]
                                                           : ids[to]);
      const bool is_root = local == *root;
      ids[local] = is_root ? space_.roots[node.state] : new_node();
      space_.nodes[ids[local]] = node;
      if (is_root) ++root;
    }
    space_.replays += part.leaves.size();
  }

  std::vector<Id> number_leaves(const Outcomes& part) {
    std::vector<Id> ids;
    ids.reserve(part.leaves.size());
    Outcomes::Leaf last{};
    Record record;
    for (const Outcomes::Leaf& leaf : part.leaves) {
      constexpr std::size_t kAhead = 16;
      if (ids.size() + kAhead < part.leaves.size())
        space_.states.prefetch_slot(part.leaves[ids.size() + kAhead].hash);
      const auto amounts =
          std::span(part.records).subspan(last.record_end, leaf.record_end - last.record_end);
      record.assign(amounts.begin(), amounts.end());
      const auto state =
          std::string_view(part.states).substr(last.state_end, leaf.state_end - last.state_end);
      ids.push_back(leaf.over ? recording(record, std::nullopt) : root_of(state, leaf.hash));
      if (!leaf.over && !record.empty()) ids.back() = recording(record, ids.back());
      last = leaf;
    }
    return ids;
  }

  Id new_node() {
    space_.nodes.emplace_back();
    return static_cast<Id>(space_.nodes.size() - 1);
  }

  Id root_of(std::string_view state, std::uint32_t hash) {
    const std::uint32_t number = space_.states.number(state, hash);
    if (number == space_.roots.size()) {
      space_.roots.push_back(new_node());
      space_.nodes.back().state = number;
    }
    return space_.roots[number];
  }

  // The node that adds the record, and goes on to `next` or else ends the game.
  Id recording(const Record& record, std::optional<Id> next) {
    const std::uint32_t number = record_numbers_.place(record, space_.records);
    const std::uint64_t key = (std::uint64_t{number} << 32U) | next.value_or(~Id{0});
    const auto [found, fresh] = recordings_.try_emplace(key, space_.nodes.size());
    if (!fresh) return found->second;
    StateSpace::Node node = {.first_edge = static_cast<std::uint32_t>(space_.edges.size()),
                             .detail = number};
    if (next) {
      node.state = space_.nodes[*next].state;
      node.edge_count = 1;
      node.kind = Kind::pass;
      space_.edges.push_back(*next);
    }
    space_.nodes.push_back(node);
    return found->second;
  }

  std::string last_state() const {
    return game_.state_text(NumberedState::of(last_before_wave_, space_.limit).state);
  }

  // Shows the latest state, since that often reveals a bug in the rules.
  void report(std::uint64_t replays) {
    const std::scoped_lock lock(report_mutex_);
    if (std::chrono::steady_clock::now() < started_ + (kBetweenReports * (reports_ + 1))) return;
    notify(fmt::format("Listing {}: {} outcomes and {} so far, the last {}", game_.definition->name,
                       with_commas(replays), counted(states_before_wave_, "state"), last_state()));
    if (++reports_ == 2) notify("If a number there grows without limit, cap it or record() it.");
  }

  [[noreturn]] void refuse_size(const std::string& why, std::uint64_t replays) const {
    constexpr std::uint64_t kOutcomesOfAWideStep = 200;
    const bool steps_are_wide = replays > kOutcomesOfAWideStep * states_before_wave_;
    throw TooLarge(fmt::format(
        "too large to list in full: {}, and the last state found is {}. {}", why, last_state(),
        steps_are_wide
            ? "Its steps have many outcomes each, so roll and choose less in one step"
            : "Keep in the state only what later play depends on: record a count such as "
              "the turns as a metric, and put a limit on any number that can grow"));
  }

  const CustomGame& game_;
  std::span<const CustomPolicy> seats_;
  std::uint64_t most_replays_;
  StateSpace space_;
  std::size_t done_ = 0;                // states whose steps are known
  std::size_t states_before_wave_ = 0;  // messages use this, which no number of threads changes
  std::string last_before_wave_;
  RecordNumbers record_numbers_{Record()};
  std::unordered_map<std::uint64_t, Id> recordings_;

  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::mutex report_mutex_;
  int reports_ = 0;
};

// Searches backwards from the ends. That needs the edges reversed, which takes as much memory
// again.
std::vector<bool> search_backwards(const StateSpace& space, std::vector<bool> can_end) {
  std::vector<std::uint32_t> first(space.nodes.size() + 1);
  for (const StateSpace::Id to : space.edges) ++first[to];
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<StateSpace::Id> sources(space.edges.size());
  std::vector<StateSpace::Id> found;
  for (StateSpace::Id id = 0; id < space.nodes.size(); ++id) {
    for (const StateSpace::Id to : space.edges_of(id)) sources[--first[to]] = id;
    if (can_end[id]) found.push_back(id);
  }
  while (!found.empty()) {
    const StateSpace::Id id = found.back();
    found.pop_back();
    for (std::uint32_t at = first[id]; at < first[id + 1]; ++at) {
      if (can_end[sources[at]]) continue;
      can_end[sources[at]] = true;
      found.push_back(sources[at]);
    }
  }
  return can_end;
}

// Most edges lead to later nodes, so a few passes from the last node usually find them all.
std::vector<bool> nodes_that_can_end(const StateSpace& space) {
  constexpr int kMostPasses = 16;
  std::vector<bool> can_end(space.nodes.size());
  std::size_t left = can_end.size();
  const auto ends = [&](StateSpace::Id to) -> bool { return can_end[to]; };
  for (int pass = 0; pass < kMostPasses && left > 0; ++pass) {
    for (auto id = static_cast<StateSpace::Id>(can_end.size()); id-- > 0;) {
      const auto edges = space.edges_of(id);
      if (can_end[id] || (!edges.empty() && std::ranges::none_of(edges, ends))) continue;
      can_end[id] = true;
      --left;
    }
  }
  return left == 0 ? can_end : search_backwards(space, std::move(can_end));
}

}  // namespace

void refuse_endless_states(const StateSpace& space, const CustomGame& game) {
  if (space.limit != StepLimit::none) return;
  const std::vector<bool> can_end = nodes_that_can_end(space);
  for (std::size_t state = 0; state < space.roots.size(); ++state) {
    if (can_end[space.roots[state]]) continue;
    const bool has_strategies =
        std::ranges::count(space.nodes, StateSpace::Kind::decided, &StateSpace::Node::kind) > 0;
    throw NeverEnds(fmt::format(
        "the game may never end: from {}, nothing leads to win(), lose() or finish(); mend the "
        "rules{}",
        game.state_text(space.states[state]), has_strategies ? ", or the strategies" : ""));
  }
}

StateSpace explore_unchecked(const CustomGame& game, std::span<const CustomPolicy> seats,
                             std::uint64_t most_replays, StepLimit limit) {
  if (const auto why = why_far_too_large(game, seats, kMostStates, most_replays))
    throw TooLarge(fmt::format("too large to list in full: a sample of games shows that {}", *why));
  warm_up(game, seats, 0);
  StateSpace space = Explorer(game, seats, most_replays, limit).run();
  constexpr std::uint64_t kGamesChecked = 10;
  constexpr std::int64_t kStepsChecked = 100;
  check_stepper(
      game, seats,
      [&](std::uint64_t number) { return std::make_unique<SampleActions>(seats, number); }, 0,
      kGamesChecked, kStepsChecked);
  return space;
}

StateSpace explore(const CustomGame& game, std::span<const CustomPolicy> seats,
                   std::uint64_t most_replays, StepLimit limit) {
  StateSpace space = explore_unchecked(game, seats, most_replays, limit);
  refuse_endless_states(space, game);
  return space;
}

}  // namespace alea
