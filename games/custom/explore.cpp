// Lists a game's states breadth first. Threads replay the steps; one thread then numbers what they
// found, in order, so the numbers do not depend on the threads.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <mutex>
#include <numeric>
#include <unordered_map>

#include "alea/model/games/own/outcomes.hpp"
#include "alea/model/games/own/sample.hpp"
#include "alea/model/notice.hpp"
#include "alea/model/parallel.hpp"
#include "alea/model/record_numbers.hpp"

namespace alea {
namespace {

constexpr std::size_t kMostStates = 4'000'000;
constexpr std::size_t kMostUnfoldedEdges = 120'000'000;
constexpr std::int64_t kMostStateBytes = std::int64_t{1} << 29U;
// A game whose states are still new this many steps from the start is taken to have no last one.
constexpr std::size_t kMostStepsFromTheStart = 100'000;

constexpr std::size_t kReplaysInAPart = 1000;
constexpr std::size_t kPartsInAWave = 256;
constexpr std::chrono::seconds kBetweenReports{8};

class Unfolder {
 public:
  Unfolder(const OwnGame& game, std::span<const OwnPolicy> seats, std::uint64_t most_replays)
      : game_(game), seats_(seats), most_replays_(most_replays) {}

  Unfolding run() {
    root_of({}, StateSet::hash_of({}));
    for (std::size_t steps = 0; done_ < all_.states.size(); ++steps) {
      if (steps > kMostStepsFromTheStart) refuse_size("its state grows without bound", 0);
      for (const std::size_t end = all_.states.size(); done_ < end;) add_wave(end);
    }
    return std::move(all_);
  }

 private:
  using Id = Unfolding::Id;
  using Kind = Unfolding::Kind;

  void add_wave(std::size_t end) {
    const std::size_t part_size = 1 + (kReplaysInAPart * done_ / (all_.replays + 1));
    end = std::min(end, done_ + (part_size * kPartsInAWave));
    std::vector<Outcomes> parts((end - done_ + part_size - 1) / part_size);
    Allowance allowance{all_.replays, most_replays_, kMostStateBytes,
                        [this](std::uint64_t replays) { report(replays); }};
    try {
      in_parallel(parts.size(), [&](std::size_t part) {
        const std::size_t first = done_ + (part * part_size);
        parts[part] = outcomes_of(game_, seats_, all_.states, first,
                                  std::min(end, first + part_size), allowance);
      });
    } catch (const Overspent&) {
      refuse_size(allowance.replays > most_replays_
                      ? fmt::format("its steps have over {} outcomes", with_commas(most_replays_))
                      : "its states fill the memory allowed",
                  allowance.replays);
    }
    for (const Outcomes& part : parts) add(part);
    done_ = end;
    if (all_.states.size() > kMostStates)
      refuse_size(fmt::format("it has over {} states", with_commas(kMostStates)), 0);
    if (all_.edges.size() > kMostUnfoldedEdges || all_.states.bytes() > kMostStateBytes)
      refuse_size("its states fill the memory allowed", all_.replays);
  }

  void add(const Outcomes& part) {
    const std::vector<Id> leaves = number_leaves(part);
    std::vector<Id> ids(part.nodes.size());
    auto root = part.roots.begin();
    for (std::uint32_t local = 0; local < part.nodes.size(); ++local) {
      Unfolding::Node node = part.nodes[local];
      const auto edges = std::span(part.edges).subspan(node.first_edge, node.edge_count);
      node.first_edge = static_cast<std::uint32_t>(all_.edges.size());
      for (const std::uint32_t to : edges)
        all_.edges.push_back((to & Outcomes::kLeaf) != 0 ? leaves[to ^ Outcomes::kLeaf] : ids[to]);
      const bool is_root = local == *root;
      ids[local] = is_root ? all_.roots[node.state] : new_node();
      all_.nodes[ids[local]] = node;
      if (is_root) ++root;
    }
    all_.replays += part.leaves.size();
  }

  std::vector<Id> number_leaves(const Outcomes& part) {
    std::vector<Id> ids;
    ids.reserve(part.leaves.size());
    Outcomes::Leaf last{};
    Record record;
    for (const Outcomes::Leaf& leaf : part.leaves) {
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
    all_.nodes.emplace_back();
    return static_cast<Id>(all_.nodes.size() - 1);
  }

  Id root_of(std::string_view state, std::uint32_t hash) {
    const std::uint32_t number = all_.states.number(state, hash);
    if (number == all_.roots.size()) {
      all_.roots.push_back(new_node());
      all_.nodes.back().state = number;
    }
    return all_.roots[number];
  }

  // The node that adds the record, and goes on to `next` or else ends the game.
  Id recording(const Record& record, std::optional<Id> next) {
    const std::uint32_t number = record_numbers_.place(record, all_.records);
    const std::uint64_t key = (std::uint64_t{number} << 32U) | next.value_or(~Id{0});
    const auto [found, fresh] = recordings_.try_emplace(key, all_.nodes.size());
    if (!fresh) return found->second;
    Unfolding::Node node = {.first_edge = static_cast<std::uint32_t>(all_.edges.size()),
                            .detail = number};
    if (next) {
      node.state = all_.nodes[*next].state;
      node.edge_count = 1;
      node.kind = Kind::pass;
      all_.edges.push_back(*next);
    }
    all_.nodes.push_back(node);
    return found->second;
  }

  std::string last_state() const { return game_.state_text(all_.states[all_.states.size() - 1]); }

  // A slip in the rules often shows in the states that it leads to.
  void report(std::uint64_t replays) {
    const std::scoped_lock lock(report_mutex_);
    if (std::chrono::steady_clock::now() < started_ + (kBetweenReports * (reports_ + 1))) return;
    notify(fmt::format("Listing {}: {} outcomes and {} so far, the last {}", game_.definition->name,
                       with_commas(replays), counted(all_.states.size(), "state"), last_state()));
    if (++reports_ == 2) notify("If a number there grows without limit, cap it or record() it.");
  }

  [[noreturn]] void refuse_size(const std::string& why, std::uint64_t replays) const {
    constexpr std::uint64_t kOutcomesOfAWideStep = 200;
    const bool steps_are_wide = replays > kOutcomesOfAWideStep * all_.states.size();
    throw TooLarge(fmt::format(
        "too large to list in full: {}, and the last state found is {}. {}", why, last_state(),
        steps_are_wide
            ? "Its steps have many outcomes each, so roll and choose less in one step"
            : "Keep in the state only what later play depends on: record a count such as "
              "the turns as a metric, and put a limit on any number that can grow"));
  }

  const OwnGame& game_;
  std::span<const OwnPolicy> seats_;
  std::uint64_t most_replays_;
  Unfolding all_;
  std::size_t done_ = 0;  // states whose steps are known
  RecordNumbers record_numbers_{Record()};
  std::unordered_map<std::uint64_t, Id> recordings_;

  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::mutex report_mutex_;
  int reports_ = 0;
};

// Searches backwards from the ends.
std::vector<bool> nodes_that_can_end(const Unfolding& all) {
  std::vector<std::uint32_t> first(all.nodes.size() + 1);
  for (const Unfolding::Id to : all.edges) ++first[to];
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<Unfolding::Id> sources(all.edges.size());
  std::vector<Unfolding::Id> found;
  std::vector<bool> can_end(all.nodes.size());
  for (Unfolding::Id id = 0; id < all.nodes.size(); ++id) {
    for (const Unfolding::Id to : all.edges_of(id)) sources[--first[to]] = id;
    can_end[id] = all.nodes[id].kind == Unfolding::Kind::end;
    if (can_end[id]) found.push_back(id);
  }
  while (!found.empty()) {
    const Unfolding::Id id = found.back();
    found.pop_back();
    for (std::uint32_t at = first[id]; at < first[id + 1]; ++at) {
      if (can_end[sources[at]]) continue;
      can_end[sources[at]] = true;
      found.push_back(sources[at]);
    }
  }
  return can_end;
}

void refuse_trap(const Unfolding& all, const OwnGame& game) {
  const std::vector<bool> can_end = nodes_that_can_end(all);
  for (std::size_t state = 0; state < all.roots.size(); ++state) {
    if (can_end[all.roots[state]]) continue;
    const bool has_strategies =
        std::ranges::count(all.nodes, Unfolding::Kind::decided, &Unfolding::Node::kind) > 0;
    throw NeverEnds(fmt::format(
        "the game may never end: from {}, nothing leads to win(), lose() or finish(); mend the "
        "rules{}",
        game.state_text(all.states[state]), has_strategies ? ", or the strategies" : ""));
  }
}

}  // namespace

Unfolding unfold(const OwnGame& game, std::span<const OwnPolicy> seats,
                 std::uint64_t most_replays) {
  if (const auto why = why_far_too_large(game, seats, kMostStates, most_replays))
    throw TooLarge(fmt::format("too large to list in full: a sample of games shows that {}", *why));
  Unfolding all = Unfolder(game, seats, most_replays).run();
  refuse_trap(all, game);
  return all;
}

}  // namespace alea
