#include "games/custom/exact/secret_explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "exact/advice.hpp"
#include "exact/mistakes.hpp"
#include "games/custom/exact/best.hpp"
#include "games/custom/exact/mix_plot.hpp"
#include "games/custom/exact/seat_in_tree.hpp"
#include "games/custom/exact/secret_play.hpp"
#include "games/custom/exact/situations.hpp"

namespace alea::exact {
namespace {

GameTree tree_for(int seat, const CustomGame& game, std::vector<CustomPolicy> seats) {
  seats[seat] = {};
  return game_tree(game, seats);
}

double times_of(const SeatInTree& own, std::size_t set) {
  return own.own_chance(set) * own.others_chance(set);
}

// The commonest, in the order of the tree.
void keep_commonest(std::vector<std::size_t>& sets, std::size_t most, const SeatInTree& own) {
  std::ranges::stable_sort(sets, std::greater(),
                           [&](std::size_t set) { return times_of(own, set); });
  sets.resize(std::min(sets.size(), most));
  std::ranges::sort(sets);
}

std::string mix_text(const Names& options, const std::vector<double>& chances) {
  const bool mixes = std::ranges::count(chances, 0.0) + 1 < std::ssize(chances);
  Names parts;
  for (std::size_t option = 0; option < options.size(); ++option) {
    if (chances[option] == 0) continue;
    parts.push_back(mixes
                        ? fmt::format("{} ({})", options[option], probability_cell(chances[option]))
                        : options[option]);
  }
  return join(parts);
}

// Two sets may differ only in the options, which then have to be shown.
Names texts_of(const std::vector<std::size_t>& sets, SeatInTree& own) {
  Names texts;
  texts.reserve(sets.size());
  for (const std::size_t set : sets) texts.push_back(own.text_of(set));
  const std::multiset<std::string> plain(texts.begin(), texts.end());
  for (std::size_t i = 0; i < sets.size(); ++i) {
    if (plain.count(texts[i]) > 1)
      texts[i] += ", with the options " + join_last(own.seen_in(sets[i]).options, "and");
  }
  return texts;
}

// With the best play afterwards, what each choice gives up adds up to the whole loss.
Section mistakes_in_tree(const CustomGame& game, SeatInTree& own, const std::string& title) {
  const int seat = own.seat();
  const Response best = best_response(own.tree().form, seat, {1});
  Mistakes mistakes;
  double loss = 0;
  for (std::size_t number = 0; number < own.sets().size(); ++number) {
    if (times_of(own, number) == 0) continue;
    const InformationSet& set = own.sets()[number];
    const auto options = std::span(best.behaviour).subspan(set.first, set.options);
    const std::size_t better = std::ranges::max_element(options) - options.begin();
    for (std::size_t option = 0; option < set.options; ++option) {
      const double times = times_of(own, number) * own.behaviour()[set.first + option];
      const double cost =
          std::abs(best.values[set.first + better] - best.values[set.first + option]) /
          own.others_chance(number);
      if (cost <= own.tree().error) continue;
      loss += times * cost;
      mistakes.add(times, cost, [&] {
        const Names& names = own.seen_in(number).options;
        return Mistakes::Words{own.text_of(number), names[option], names[better]};
      });
    }
  }
  const auto shown = [&](double value) {
    return std::abs(value) <= own.tree().error ? game.scores.for_seat(0, seat)
                                               : game.scores.for_seat(value, seat);
  };
  return mistakes.section(
      title, {own.tree().payoff.name(seat, game.scores),
              shown(best.values[0] + (seat == 0 ? -loss : loss)), shown(best.values[0])});
}

Section mistakes_facing(const CustomGame& game, const std::vector<CustomPolicy>& seats, int seat,
                        const std::string& title) {
  const GameTree tree = tree_for(seat, game, seats);
  SeatInTree own(game, tree, seat, seats[seat]);
  return mistakes_in_tree(game, own, title);
}

std::shared_ptr<const SecretPlay> equilibrium_for(const CustomGame& game, const Setup& setup) {
  const auto seated = std::ranges::find(setup.players, "optimal", &Strategy::kind);
  if (seated != setup.players.end()) return secret_equilibrium(game, stopping_rule_of(*seated));
  const std::vector<StrategyKind> kinds = declaration_of(*game.definition).strategies;
  const auto usual = std::ranges::find(kinds, "optimal", &StrategyKind::name);
  return secret_equilibrium(
      game, stopping_rule_of({.settings = Settings(usual->parameters, Value(), "setting")}));
}

// A best response to the seat. Where that is indifferent, as after a move that the seat never
// makes, it plays the equilibrium; otherwise every such move would look like a good one.
CustomPolicy exploiter_of(const CustomGame& game, const CustomPolicy& policy, int seat,
                          const SecretPlay& equilibrium) {
  const int other = 1 - seat;
  const GameTree tree = game_tree(game, std::vector<CustomPolicy>(2));
  const SeatInTree safe(game, tree, other, equilibrium.policies[other]);
  Response response =
      best_response(tree.form, other, SeatInTree(game, tree, seat, policy).behaviour());
  for (const InformationSet& set : safe.sets()) {
    const auto [least, most] =
        std::ranges::minmax(std::span(response.values).subspan(set.first, set.options));
    if (least != most) continue;
    std::copy_n(safe.behaviour().begin() + set.first, set.options,
                response.behaviour.begin() + set.first);
  }
  Digest unused;
  return policy_in(tree, other, response.behaviour, unused);
}

std::optional<Section> exploitability(const CustomGame& game, const Setup& setup,
                                      std::vector<CustomPolicy> seats, int seat,
                                      const std::string& title) {
  const Scores& scores = game.scores;
  const auto middle = [&](const SecretPlay& play) {
    const auto [low, high] = play.guarantees;
    return scores.for_seat(low <= 0 && high >= 0 ? 0 : (low + high) / 2, seat);
  };
  const SecretPlay response = secret_response(game, seats, 1 - seat);
  if (response.payoff.only_seat) return std::nullopt;
  Section section = {title, fmt::format("A best response holds its {} to {:.6g}.",
                                        scores.reward_name(seat), middle(response))};
  try {
    const auto equilibrium = equilibrium_for(game, setup);
    const double margin = equilibrium->guarantees[1] - equilibrium->guarantees[0];
    const double by = std::abs(middle(*equilibrium) - middle(response));
    if (by <= margin) {
      add_sentence(section,
                   fmt::format("No strategy can be sure of better, to within {:.2g}.", 2 * margin));
      return section;
    }
    add_sentence(section,
                 fmt::format("An equilibrium is sure of {:.6g}, so it is exploitable by {:.6g}.",
                             middle(*equilibrium), by));
    seats[1 - seat] = exploiter_of(game, seats[seat], seat, *equilibrium);
    Section losses = mistakes_facing(game, seats, seat, title);
    if (losses.rows.empty()) {
      add_sentence(section,
                   "No other choices do better against that response, so its fault is "
                   "that it can be foreseen; it should mix its moves.");
      return section;
    }
    losses.text = section.text + " Against that response, these choices cost it the most.";
    return losses;
  } catch (const NotOpposed&) {
    return std::nullopt;
  } catch (const TooLarge& error) {
    add_sentence(section,
                 fmt::format("The equilibrium is not known, since the game is {}.", error.what()));
  }
  return section;
}

// A script that fails only where its own games never go should not spoil the other tables.
auto unless_unknown(const std::string& title, const auto& find) -> decltype(find()) {
  try {
    return find();
  } catch (const TooLarge& error) {
    return too_large_section(title, error);
  } catch (const InputError& error) {
    return Section{title, fmt::format("Unknown, since {}.", reason_of(error))};
  }
}

void note_other_objective(const CustomGame& game, const Objective& objective, Section& section) {
  const std::string& usual = game.scores.reward_metric()->name;
  if (objective.is_default && (!objective.is_explicit || objective.metric.name == usual)) return;
  add_sentence(section,
               fmt::format("With secrets, play is judged only by {}, in the direction that "
                           "the game gives it.",
                           usual));
}

Section options_in_set(const CustomGame& game, const Setup& setup, SeatInTree& own,
                       const Response& best, std::size_t set, const std::string& text) {
  const int seat = own.seat();
  const double chance = own.others_chance(set);
  Section section = {
      .title = fmt::format("When {} sees {}", game.scores.seat_text(seat), text),
      .text = chance > 0 ? "Each option is valued by what is still to come, with the best play "
                           "afterwards, over all that the seat cannot see."
                         : "The other seat never lets this come up, so the options have no values.",
      .columns = {"option", own.tree().payoff.name(seat, game.scores),
                  setup.players[seat].name + " plays it"}};
  const bool is_played = own.own_chance(set) > 0;
  if (!is_played) add_sentence(section, "The seat's own earlier choices never lead here.");
  const std::vector<double> chances =
      is_played ? own.chances_in(set) : std::vector<double>(own.sets()[set].options);
  const auto values = std::span(best.values).subspan(own.sets()[set].first, chances.size());
  std::vector<std::size_t> order(chances.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](std::size_t i) { return seat == 0 ? -values[i] : values[i]; });
  for (const std::size_t option : order) {
    section.rows.push_back(
        {own.seen_in(set).options[option],
         chance > 0 ? Cell(game.scores.for_seat(values[option] / chance, seat)) : Cell(""),
         probability_cell(chances[option])});
  }
  return section;
}

}  // namespace

Section strategy_by_knowledge(const CustomGame& game, const std::vector<CustomPolicy>& seats,
                              int seat, std::string title) {
  constexpr std::size_t kMostSetsListed = 48;
  const GameTree tree = tree_for(seat, game, seats);
  SeatInTree own(game, tree, seat, seats[seat]);
  std::vector<std::size_t> sets;
  double times = 0;
  for (std::size_t set = 0; set < own.sets().size(); ++set) {
    if (own.own_chance(set) == 0 || own.sets()[set].options == 1) continue;
    sets.push_back(set);
    times += times_of(own, set);
  }
  if (sets.empty()) return {std::move(title), "It never has a choice."};
  Section section = {
      .title = std::move(title),
      .text =
          fmt::format("{}{} --at ranks the options in any.", choices_sentence(times, sets.size()),
                      sets.size() > kMostSetsListed ? " These are the commonest." : ""),
      .columns = {"it sees", "it plays", "times a game"}};
  keep_commonest(sets, kMostSetsListed, own);
  const Names texts = texts_of(sets, own);
  MixPlot mix;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    section.rows.push_back({texts[i],
                            mix_text(own.seen_in(sets[i]).options, own.chances_in(sets[i])),
                            times_of(own, sets[i])});
    mix.add(texts[i], own.seen_in(sets[i]).options, own.chances_in(sets[i]));
  }
  section.plot = mix.plot();
  return section;
}

Explanation losses_with_secrets(const CustomGame& game, const Setup& setup,
                                const std::vector<CustomPolicy>& seats, int seat,
                                const Objective& objective) {
  const std::string title = mistakes_title(setup, seat);
  if (const auto why = why_no_best_play(game)) return {{title, fmt::format("Unknown: {}.", *why)}};
  Explanation sections;
  std::optional<Section> exploited;
  if (seats.size() == 2 && setup.players[seat].kind != "best_response") {
    const std::string own = fmt::format("How exploitable {} is, as {}", setup.players[seat].name,
                                        game.scores.seat_text(seat));
    exploited = unless_unknown(own, [&] { return exploitability(game, setup, seats, seat, own); });
  }
  // Against a best response or between equilibria, that has said it all.
  const bool faces_a_response =
      seats.size() == 2 && setup.players[1 - seat].kind == "best_response";
  const bool is_said =
      faces_a_response || std::ranges::count(setup.players, "optimal", &Strategy::kind) == 2;
  if (!exploited || !is_said) {
    sections.push_back(
        unless_unknown(title, [&] { return mistakes_facing(game, seats, seat, title); }));
    if (faces_a_response)
      add_sentence(sections.back(),
                   "After a move that this seat never makes, the best response "
                   "plays at random.");
  }
  if (exploited) sections.push_back(std::move(*exploited));
  for (Section& section : sections) note_other_objective(game, objective, section);
  return sections;
}

Explanation advise_with_secrets(const CustomGame& game, const Setup& setup,
                                const std::vector<CustomPolicy>& seats, const Value& at,
                                const Objective& objective) {
  constexpr std::size_t kMostSetsRanked = 4;
  if (const auto why = why_no_best_play(game))
    throw InputError(at.place, fmt::format("the options cannot be ranked: {}", *why));
  const Fields wanted = wanted_fields(at);
  Explanation sections;
  std::string example;
  for (int seat = 0; seat < std::ssize(seats); ++seat) {
    const GameTree tree = tree_for(seat, game, seats);
    SeatInTree own(game, tree, seat, seats[seat]);
    std::vector<std::size_t> sets;
    for (std::size_t set = 0; set < own.sets().size(); ++set) {
      if (has_fields(own.seen_in(set).view, wanted)) sets.push_back(set);
      if (example.empty() || set == 1) example = to_string(own.seen_in(set).view);
    }
    const std::size_t fitting = sets.size();
    keep_commonest(sets, kMostSetsRanked, own);
    const Response best = best_response(tree.form, seat, {1});
    const Names texts = texts_of(sets, own);
    for (std::size_t i = 0; i < sets.size(); ++i) {
      sections.push_back(options_in_set(game, setup, own, best, sets[i], texts[i]));
      note_other_objective(game, objective, sections.back());
      if (i == 0 && fitting > sets.size())
        add_sentence(sections.back(), fmt::format("{} situations fit, and the commonest are shown.",
                                                  with_commas(fitting)));
    }
  }
  if (!sections.empty()) return sections;
  throw InputError(at.place,
                   fmt::format("no seat sees {} at a choice against these strategies; give "
                               "fields of what seen_by() returns, such as '{}'",
                               to_string(wanted), example));
}

}  // namespace alea::exact
