// The strategies of a user's game in words and tables.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>

#include "alea/exact/games/own.hpp"
#include "alea/exact/games/own/best.hpp"
#include "alea/exact/games/own/played.hpp"
#include "alea/exact/limits.hpp"
#include "alea/exact/mistakes.hpp"

namespace alea::exact {
namespace {

constexpr std::size_t kSituationsListed = 24;

using Met = std::vector<std::pair<Unfolding::Id, double>>;

// The commonest situations for each option in turn, so that a rare option is shown too.
Met worth_listing(Met own, const Unfolding& all) {
  if (own.size() <= kSituationsListed) return own;
  std::ranges::stable_sort(own, std::greater(), &Met::value_type::second);
  std::map<std::uint32_t, std::size_t> seen;
  std::vector<std::pair<std::size_t, std::size_t>> ranks;  // among those of its option, and of all
  ranks.reserve(own.size());
  for (std::size_t i = 0; i < own.size(); ++i)
    ranks.emplace_back(seen[all.nodes[own[i].first].detail]++, i);
  std::ranges::sort(ranks);
  ranks.resize(std::min(ranks.size(), kSituationsListed));
  std::ranges::sort(ranks, {}, &std::pair<std::size_t, std::size_t>::second);
  Met listed;
  for (const auto& rank : ranks) listed.push_back(own[rank.second]);
  return listed;
}

Section habits(const OwnGame& game, const Unfolding& all, Met met, int seat, std::string title) {
  std::erase_if(met, [&](const auto& choice) { return all.nodes[choice.first].seat != seat; });
  if (met.empty()) return {std::move(title), "It never has a choice."};
  double times = 0;
  for (const auto& choice : met) times += choice.second;
  Section section{
      .title = std::move(title),
      .text = fmt::format(
          "It makes {:.4g} choices a game, in {}.{} --at ranks the options in any.", times,
          counted(met.size(), "situation"),
          met.size() > kSituationsListed ? " These are the commonest for each option." : ""),
      .columns = {"situation", "it plays", "times a game"}};
  for (const auto& choice : worth_listing(std::move(met), all)) {
    const Unfolding::Node& node = all.nodes[choice.first];
    all.revisit(choice.first, game, [&](const Question& question) {
      section.rows.push_back(
          {to_string(game.fields_of(question)),
           node.kind == Unfolding::Kind::random
               ? "any, at random"
               : compact_text(question.options.value(static_cast<int>(node.detail))),
           choice.second});
    });
  }
  return section;
}

// One seat's play, laid over the best that it could do.
class Critic {
 public:
  Critic(const OwnGame& game, const SolvedGame& solved, const OwnPolicy& policy, int seat)
      : game_(game), all_(solved.all), best_(solved.best), policy_(policy), seat_(seat) {}

  Section section(const std::string& title) {
    Mistakes mistakes;
    double loss = 0;
    for (const auto& [id, times] :
         choices_met(all_, [&](auto choice) { return taken_at(choice); })) {
      if (all_.nodes[id].kind != Unfolding::Kind::open) continue;
      const std::vector<std::uint32_t>& taken = taken_.at(id);
      const double share = times / static_cast<double>(taken.size());
      for (const std::uint32_t option : taken) {
        loss += share * cost_of(id, option);
        mistakes.add(share, cost_of(id, option), [&, at = id] { return words_for(at, option); });
      }
    }
    const Scores& scores = game_.scores;
    const double worth = best_.worth[0];
    return mistakes.section(title, {scores.aim_text(seat_),
                                    scores.in_own_terms(worth + (seat_ == 0 ? -loss : loss), seat_),
                                    scores.in_own_terms(worth, seat_)});
  }

 private:
  std::vector<std::uint32_t> taken_at(Unfolding::Id choice) {
    std::vector<std::uint32_t> options(policy_.choose ? 1 : all_.nodes[choice].edge_count);
    std::iota(options.begin(), options.end(), 0);
    if (policy_.choose) {
      all_.revisit(choice, game_,
                   [&](const Question& question) { options[0] = policy_.choose(question); });
    }
    return taken_[choice] = options;
  }

  double cost_of(Unfolding::Id choice, std::uint32_t option) const {
    const double cost = std::abs(best_.worth[choice] - best_.worth[all_.edges_of(choice)[option]]);
    return cost > (kTie * std::abs(best_.worth[choice])) + (2 * best_.error[choice]) ? cost : 0;
  }

  Mistakes::Words words_for(Unfolding::Id choice, std::uint32_t option) const {
    Mistakes::Words words;
    all_.revisit(choice, game_, [&](const Question& question) {
      const Value::List options = question.option_values();
      words = {to_string(game_.fields_of(question)), compact_text(options[option]),
               compact_text(options[best_.choices[choice]])};
    });
    return words;
  }

  const OwnGame& game_;
  const Unfolding& all_;
  const BoundedPlay& best_;
  const OwnPolicy& policy_;
  int seat_;
  std::unordered_map<Unfolding::Id, std::vector<std::uint32_t>> taken_;
};

Section own_mistakes(const OwnGame& game, const Setup& setup, const OwnPlayers& players, int seat) {
  const std::string title = mistakes_title(setup, seat);
  if (const auto why = why_no_best_play(game)) return {title, fmt::format("Unknown: {}.", *why)};
  const bool all_optimal =
      std::ranges::count(setup.players, "optimal", &Strategy::kind) == std::ssize(setup.players);
  const std::vector<OwnPolicy>& seats = players.seated->seats();
  return unless_too_large(title, [&] {
    if (all_optimal) {
      const double best = game.scores.in_own_terms(equilibrium_of(game)->best.worth[0], seat);
      return Mistakes().section(title, {game.scores.aim_text(seat), best, best});
    }
    try {
      return Critic(game, *best_response(game, seats, seat), seats[seat], seat).section(title);
    } catch (const NeverEnds& error) {
      return Section{title, fmt::format("Unknown, since {}.", error.what())};
    }
  });
}

}  // namespace

Explanation explain(const OwnGame& game, const Setup& setup, const OwnPlayers& players) {
  if (!game.definition->has_choices)
    return {{"How the players play", "Nobody chooses anything in this game."}};
  const auto all = players.seated->unfolded(kMostReplays);
  const Met met = choices_met(*all);
  Explanation sections;
  for (int seat = 0; seat < game.scores.seats(); ++seat) {
    sections.push_back(
        habits(game, *all, met, seat,
               fmt::format("How {} plays{}", setup.players[seat].name, seat_words(setup, seat))));
    if (game.scores.seats() <= 2) sections.push_back(own_mistakes(game, setup, players, seat));
  }
  return sections;
}

}  // namespace alea::exact
