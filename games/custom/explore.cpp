// Explores a game's state space breadth first. Workers replay the steps; meanwhile one at a time
// numbers the new states in order, so the numbering does not depend on the workers.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "core/context.hpp"
#include "core/interner.hpp"
#include "core/parallel.hpp"
#include "games/custom/outcomes.hpp"
#include "games/custom/rare_states.hpp"
#include "games/custom/replay.hpp"
#include "games/custom/sample.hpp"

namespace alea {
namespace {

constexpr std::size_t kMostExploredEdges = 120'000'000;
constexpr std::int64_t kMostStateBytes = std::int64_t{1} << 29U;
// If new states still appear at this depth, the state space is taken to be infinite.
constexpr std::size_t kMostStepsFromTheStart = 100'000;

// These two decide how nodes are numbered, and so a solved strategy's digest.
constexpr std::size_t kReplaysInAPart = 1000;
constexpr std::size_t kPartsInAWave = 256;

constexpr std::chrono::seconds kBetweenReports{8};

constexpr double kStepsToFindACut = 1e9;
constexpr double kStepsToFindACutForAReplay = 1000;

// The states that take more than so many steps to reach are too rare to matter.
struct Cut : std::exception {
  Cut(std::size_t at, double bound) : depth(at), chance(bound) {}

  std::size_t depth;
  double chance;
};

class Explorer {
 public:
  Explorer(const CustomGame& game, std::span<const CustomPolicy> seats, std::uint64_t most_replays,
           Listing listing)
      : game_(game), seats_(seats), most_replays_(most_replays) {
    space_.listing = listing;
    root_of({}, StateSet::hash_of({}));
  }

  // Throws Cut, once it has gone on for long enough to be taken for a game with no last state.
  StateSpace run() {
    try {
      while (add_level()) {
        if (space_.replays > kReplaysBeforeACut && done_ < space_.states.size())
          look_for_a_cut(false);
      }
    } catch (const TooLarge&) {
      look_for_a_cut(true);
      throw;
    }
    return finished();
  }

  StateSpace run_to(const Cut& cut) {
    while (level_ends_.size() < cut.depth) add_level();
    for (; done_ < space_.states.size(); ++done_)
      space_.nodes[space_.roots[done_]].kind = Kind::cut;
    space_.is_cut = true;
    space_.missing = cut.chance;
    return finished();
  }

 private:
  using Id = StateSpace::Id;
  using Kind = StateSpace::Kind;

  // Lists the states that are one step further from the start. False if there are none.
  bool add_level() {
    const std::size_t steps = level_ends_.size();
    if (space_.listing.limit == StepLimit::on_clock &&
        std::cmp_greater(steps, game_.scores.max_steps()))
      end_the_rest();
    const std::size_t end = space_.states.size();
    if (done_ == end) return false;
    if (steps > kMostStepsFromTheStart) refuse_size("its state grows without bound", 0);
    while (done_ < end) add_wave(end);
    level_ends_.push_back(end);
    return true;
  }

  // No game comes to the states that are left with a step to spare.
  void end_the_rest() {
    const std::uint32_t unfinished =
        record_numbers_.place({{game_.scores.unfinished_variable(), 1}}, space_.records);
    for (; done_ < space_.states.size(); ++done_)
      space_.nodes[space_.roots[done_]].detail = unfinished;
  }

  // Tries ever greater depths. A game whose levels are shrinking is likely to end by itself.
  void look_for_a_cut(bool is_last_chance) {
    const auto width = [&](std::size_t depth) {
      return level_ends_[depth - 1] - level_ends_[depth - 2];
    };
    while (!game_.definition->is_legacy && depth_tried_ < level_ends_.size()) {
      const std::size_t depth = depth_tried_ + 1 + (depth_tried_ / 4);
      if (depth > level_ends_.size() && !is_last_chance) return;
      depth_tried_ = std::min(depth, level_ends_.size());
      if (!is_last_chance &&
          width(depth_tried_) + width(depth_tried_ - 1) < width(depth_tried_ * 3 / 4))
        continue;
      if (const auto chance =
              negligible_chance_beyond(space_, level_ends_[depth_tried_ - 1], steps_for_cuts_))
        throw Cut(depth_tried_, *chance);
    }
  }

  StateSpace finished() {
    // No game that is played has more steps, so this is at least the rolls of any usual one.
    constexpr double kRollsAllowedFor = kMostDirectSteps;
    double tail = 0;
    for (const Lottery& lottery : space_.lotteries) {
      for (const Lottery::Draw& draw : lottery.draws) tail = std::max(tail, draw.weights.tail());
    }
    space_.missing += tail * kRollsAllowedFor;
    space_.states.seal();
    return std::move(space_);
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
    if (space_.states.size() > kMostListedStates)
      refuse_size(fmt::format("it has over {} states", with_commas(kMostListedStates)), 0);
    if (space_.edges.size() > kMostExploredEdges ||
        space_.states.bytes() + lottery_bytes_ > kMostStateBytes)
      refuse_size("its states fill the memory allowed", space_.replays);
  }

  void add_parts(std::size_t part_size, std::size_t end, ReplayBudget& budget) {
    const StateList wave = space_.states.slice(done_, end);  // adding states may move them
    in_pipeline((wave.size() + part_size - 1) / part_size, [&](std::size_t part) {
      const std::size_t first = part * part_size;
      std::vector<std::string_view> states;
      for (std::size_t state = first; state < std::min(wave.size(), first + part_size); ++state)
        states.push_back(wave[state]);
      return [this, outcomes = outcomes_of(game_, seats_, states, done_ + first, space_.listing,
                                           budget)] { add(outcomes); };
    });
    done_ = end;
  }

  void add(const Outcomes& part) {
    const std::vector<Id> leaves = number_leaves(part);
    const std::vector<std::uint32_t> lotteries = number_lotteries(part);
    std::vector<Id> ids(part.nodes.size());
    auto root = part.roots.begin();
    for (std::uint32_t local = 0; local < part.nodes.size(); ++local) {
      StateSpace::Node node = part.nodes[local];
      const auto edges = std::span(part.edges).subspan(node.first_edge, node.edge_count);
      node.first_edge = static_cast<std::uint32_t>(space_.edges.size());
      if (node.has_lottery()) node.detail = lotteries[node.detail];
      for (const std::uint32_t to : edges)
        space_.edges.push_back((to & Outcomes::kLeaf) != 0 ? leaves[to ^ Outcomes::kLeaf]
                                                           : ids[to]);
      const bool is_root = local == *root;
      ids[local] = is_root ? space_.roots[node.state] : new_node();
      space_.nodes[ids[local]] = node;
      if (is_root) ++root;
    }
    space_.replays += part.replays;
  }

  std::vector<std::uint32_t> number_lotteries(const Outcomes& part) {
    constexpr std::size_t kBytesOfALottery = 500;
    constexpr std::size_t kBytesOfAnOutcome = 40;
    std::vector<std::uint32_t> numbers;
    numbers.reserve(part.lotteries.size());
    for (const Lottery& lottery : part.lotteries) {
      const std::size_t known = space_.lotteries.size();
      numbers.push_back(lottery_numbers_.place(lottery, space_.lotteries));
      if (numbers.back() == known)
        lottery_bytes_ += kBytesOfALottery + (kBytesOfAnOutcome * lottery.size());
    }
    return numbers;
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
    if (const std::string_view key = StepStart::key_of_part(state, space_.listing); !key.empty()) {
      const auto [known, is_new] = parts_.try_emplace(std::string(key), space_.roots.size());
      if (!is_new) return space_.roots[known->second];
    }
    const std::uint32_t number = space_.states.number(state, hash);
    if (number == space_.roots.size()) {
      space_.roots.push_back(new_node());
      space_.nodes.back().state = number & StateSpace::k24Bits;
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
    return game_.state_text(StepStart::of(last_before_wave_, space_.listing).state);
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
    if (space_.listing.splits_steps && std::ranges::any_of(seats_, [](const CustomPolicy& seat) {
          return seat.sees_moves && seat.is_a_script;
        })) {
      throw TooLarge(
          "too large to list in full: a script takes `rolled` or `chosen`, so every way through a "
          "long step counts separately; keep what it needs in s, and leave those parameters out");
    }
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
  LotteryNumbers lottery_numbers_;
  std::size_t lottery_bytes_ = 0;
  std::unordered_map<std::string, std::uint32_t> parts_;  // the states within steps, by key

  std::vector<std::size_t> level_ends_;  // the states that are within each number of steps
  std::size_t depth_tried_ = 2;          // for a cut
  double steps_for_cuts_ =
      std::min(kStepsToFindACut, kStepsToFindACutForAReplay* static_cast<double>(most_replays_));

  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::mutex report_mutex_;
  int reports_ = 0;
};

bool has_open_seat(std::span<const CustomPolicy> seats) {
  return std::ranges::count(seats, CustomPolicy::Kind::open, &CustomPolicy::kind) > 0;
}

// Listing a loop reaches games that no run would, and a fault in those need not stop a run.
void allowing_direct_play(std::span<const CustomPolicy> seats, const std::function<void()>& list) {
  try {
    list();
  } catch (const TooLarge&) {
    throw;
  } catch (const NotCompilable&) {
    throw;
  } catch (const InputError& error) {
    if (has_open_seat(seats)) throw;
    throw TooLarge(error.place(),
                   fmt::format("not listed in full, since some games fail: {}", error.what()));
  }
}

StateSpace listed(const CustomGame& game, std::span<const CustomPolicy> seats,
                  std::uint64_t most_replays, Listing listing) {
  try {
    return Explorer(game, seats, most_replays, listing).run();
  } catch (const Cut& cut) {
    return Explorer(game, seats, most_replays, listing).run_to(cut);
  }
}

}  // namespace

StateSpace explore_unchecked(const CustomGame& game, std::span<const CustomPolicy> seats,
                             std::uint64_t most_replays, StepLimit limit) {
  if (const auto why = why_far_too_large(game, seats, kMostListedStates, most_replays))
    throw TooLarge(fmt::format("too large to list in full: a sample of games shows that {}", *why));
  warm_up(game, seats, 0);
  const bool has_limit = game.scores.max_steps() > 0;
  StateSpace space;
  try {
    space = listed(game, seats, most_replays, {has_limit ? limit : StepLimit::none});
  } catch (const StepTooLong&) {
    const Listing split = {has_limit ? StepLimit::in_state : StepLimit::none, true};
    allowing_direct_play(seats, [&] { space = listed(game, seats, most_replays, split); });

    check_split_steps(space, game, seats);
  }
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
  if (has_open_seat(seats)) return space;
  const auto check = [&] { refuse_endless_states(space, game); };
  space.is_cut || space.listing.splits_steps ? allowing_direct_play(seats, check) : check();

  return space;
}

}  // namespace alea
