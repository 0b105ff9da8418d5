// The strategies of a user's game in words and tables.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "alea/exact/advice.hpp"
#include "alea/exact/games/own.hpp"
#include "alea/exact/games/own/best.hpp"
#include "alea/exact/games/own/mistakes.hpp"
#include "alea/exact/games/own/played.hpp"
#include "alea/exact/mistakes.hpp"

namespace alea::exact {
namespace {

constexpr std::size_t kSituationsListed = 24;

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

}  // namespace

Explanation explain(const OwnGame& game, const Setup& setup, const OwnPlayers& players,
                    const Objective& objective) {
  if (!game.definition->has_choices)
    return {{"How the players play", "Nobody chooses anything in this game."}};
  const auto all = players.seated->unfolded(kMostReplays);
  Met met = nodes_met(open_graph(*all));
  std::erase_if(met, [&](const auto& node) { return !all->nodes[node.first].is_choice(); });
  Explanation sections;
  for (int seat = 0; seat < game.scores.seats(); ++seat) {
    sections.push_back(
        habits(game, *all, met, seat,
               fmt::format("How {} plays{}", setup.players[seat].name, seat_words(setup, seat))));
    if (game.scores.seats() <= 2) {
      sections.push_back(own_mistakes(game, setup, players, seat, objective));
    } else if (!objective.is_default) {
      add_sentence(sections.back(), fmt::format("No mistakes are measured in {}, since {}.",
                                                objective.metric.id(), kTooManySeats));
    }
  }
  return sections;
}

}  // namespace alea::exact
