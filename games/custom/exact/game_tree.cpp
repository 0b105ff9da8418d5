#include "games/custom/exact/game_tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "games/custom/exact/next_choices.hpp"
#include "games/custom/exact/tree_size.hpp"

namespace alea::exact {
namespace {

bool is_to_be_solved(const CustomPolicy& policy) {
  return policy.kind == CustomPolicy::Kind::open && !policy.strategy;
}

// Goes depth first through the pairs of histories that the seats can have. Each pair has the
// choices that the game may then be at, so ways that no seat can tell apart are followed once.
class TreeBuilder {
 public:
  TreeBuilder(GameTree& tree, std::span<const CustomPolicy> seats, NextChoices& next,
              double histories)
      : tree_(tree),
        space_(tree.observed->space),
        seats_(seats),
        next_(next),
        histories_(histories) {}

  void run() {
    const NextChoices::Next& first = next_.from(0);
    tree_.form.payoffs.push_back({{0, 0}, first.reward});
    add_choices({}, first.choices, 0);
  }

 private:
  using Reached = NextChoices::Reached;
  using Memories = std::array<Memory, 2>;

  auto observer_of(const Reached& at) const {
    return std::pair(int{space_.nodes[at.choice].seat}, tree_.observed->observations[at.choice]);
  }

  void add_choices(Memories memories, std::vector<Reached> reached, int depth) {
    if (depth > kMostChoicesInAGame) refuse_long_game();
    throw_if_stopped();
    merge_repeats(reached);
    for (auto first = reached.begin(); first != reached.end();) {
      const auto end = std::find_if(first, reached.end(), [&](const Reached& at) {
        return observer_of(at) != observer_of(*first);
      });
      add_options(memories, {first, end}, depth);
      first = end;
    }
  }

  // Also puts together the choices that look alike.
  void merge_repeats(std::vector<Reached>& reached) const {
    if (reached.size() < 2) return;
    std::ranges::stable_sort(
        reached, {}, [&](const Reached& at) { return std::pair(observer_of(at), at.choice); });
    std::size_t last = 0;
    for (const Reached& at : std::span(reached).subspan(1)) {
      if (at.choice == reached[last].choice) {
        reached[last].chance += at.chance;
      } else {
        reached[++last] = at;
      }
    }
    reached.resize(last + 1);
  }

  void add_options(Memories memories, std::span<const Reached> alike, int depth) {
    const auto [seat, observation] = observer_of(alike[0]);
    const std::uint32_t options = space_.nodes[alike[0].choice].edge_count;
    const BehaviouralStrategy* fixed = seats_[seat].strategy.get();
    const InformationState state = {memories[seat], observation};
    const BehaviouralStrategy::Move move =
        fixed != nullptr ? fixed->move_in(state) : open_move(seat, state, alike);
    const std::vector<double> chances =
        fixed != nullptr ? fixed->chances_of(move, options) : std::vector<double>();

    for (std::uint32_t option = 0; option < options; ++option) {
      memories[seat] = move.after(static_cast<int>(option));
      double reward = 0;
      std::vector<Reached> reached;
      for (const Reached& at : alike) {
        const double chance = at.chance * (fixed != nullptr ? chances[option] : 1);
        const NextChoices::Next& next = next_.from(space_.edges_of(at.choice)[option]);
        reward += chance * next.reward;
        for (const Reached& to : next.choices) reached.push_back({to.choice, chance * to.chance});
      }
      count_work(alike.size(), reached.size());
      if (reward != 0) tree_.form.payoffs.push_back({sequences_of(memories), reward});
      if (!reached.empty()) add_choices(memories, std::move(reached), depth + 1);
    }
  }

  // An open seat's memory is its sequence.
  BehaviouralStrategy::Move open_move(int seat, InformationState state,
                                      std::span<const Reached> alike) {
    Treeplex& player = tree_.form.players[seat];
    const auto [known, is_new] = sets_[seat].try_emplace(state, player.sets.size());
    if (is_new) {
      player.add(state.memory, space_.nodes[alike[0].choice].edge_count);
      tree_.examples[seat].push_back({alike[0].choice, 0});
    }
    for (const Reached& at : alike) tree_.examples[seat][known->second].chance += at.chance;
    return {player.sets[known->second].first};
  }

  Memories sequences_of(Memories memories) const {
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
      if (seats_[seat].strategy) memories[seat] = 0;
    }
    return memories;
  }

  void count_work(std::size_t from, std::size_t to) {
    constexpr std::size_t kWorkOfAHistory = 10;
    work_ += from + to;
    const auto& [first, second] = tree_.form.players;
    if (++histories_met_ > kMostHistories || work_ > kWorkOfAHistory * kMostHistories ||
        first.sequences + second.sequences > kMostSequences)
      refuse_tree_of("about", histories_);
  }

  GameTree& tree_;
  const StateSpace& space_;
  std::span<const CustomPolicy> seats_;
  NextChoices& next_;
  double histories_;  // for the refusal
  std::array<std::unordered_map<InformationState, std::uint32_t, InformationState::Hash>, 2> sets_;
  std::size_t histories_met_ = 0;
  std::size_t work_ = 0;
};

// A small game is listed first, since its listing gives a better reason for any refusal.
StateSpace space_for_a_tree(const CustomGame& game, std::span<const CustomPolicy> seats) {
  constexpr std::uint64_t kReplaysOfASmallGame = 100'000;
  try {
    StateSpace space = explore_unchecked(game, seats, kReplaysOfASmallGame);
    if (!space.is_cut) return space;
  } catch (const TooLarge&) {
    refuse_if_a_sample_is_too_large(game, seats);
  }
  return explore_unchecked(game, seats, kMostReplays);
}

Payoff payoff_in(const StateSpace& space, const Scores& scores,
                 std::span<const CustomPolicy> seats) {
  if (are_opposed(space, scores)) return {};
  if (!std::ranges::all_of(seats, is_to_be_solved)) return {is_to_be_solved(seats[0]) ? 0 : 1};
  throw NotOpposed(fmt::format(
      "the seats are not opposed, since {0}[1] + {0}[2] is not the same in every game. Such a game "
      "may have many equilibria, of different values",
      scores.reward_metric()->name));
}

double error_in(const StateSpace& space, const NextChoices::Reward& reward) {
  constexpr double kRoundingOfAValue = 1e-12;
  double largest = 0;
  for (const Record& record : space.records)
    largest = std::max(largest, std::abs(reward(record, true)));
  return (kRoundingOfAValue * largest) + (space.missing * static_cast<double>(kLargestTotal));
}

}  // namespace

GameTree game_tree(const CustomGame& game, std::span<const CustomPolicy> seats) {
  StateSpace space = space_for_a_tree(game, seats);
  refuse_endless_states(space, game);
  GameTree tree = {.payoff = payoff_in(space, game.scores, seats)};
  const NextChoices::Reward reward = [&](const Record& record, bool ends) {
    return tree.payoff.of(record, ends, game.scores);
  };
  tree.error = error_in(space, reward);

  // Observing is slow, so the size is checked first.
  const auto observed = std::make_shared<ObservedSpace>(std::move(space));
  NextChoices next(observed->space, reward);
  const double histories = checked_histories(observed->space, next, game);
  observed->observe(game);
  tree.observed = observed;
  TreeBuilder(tree, seats, next, histories).run();
  return tree;
}

}  // namespace alea::exact
