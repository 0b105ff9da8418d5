// Equilibria, dominated moves and the seated strategies, in tables.

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "exact/advice.hpp"
#include "exact/mistakes.hpp"
#include "exact/rational.hpp"
#include "games/matrix/exact/analysis.hpp"
#include "games/matrix/exact/exact.hpp"

namespace alea::exact {
namespace {

constexpr std::size_t kMostEquilibriaListed = 5000;

// "defect", or "opera: 2/3, football: 1/3"
std::string mix_text(const Mix& mix, const Names& moves) {
  Names parts;
  for (std::size_t move = 0; move < mix.size(); ++move) {
    if (mix[move] == 1) return moves[move];
    if (mix[move] > 0) parts.push_back(fmt::format("{}: {}", moves[move], mix[move].get_str()));
  }
  return join(parts);
}

std::string degeneracy_text(const Matrix& game, const ExtremeEquilibria& equilibria) {
  const auto degeneracy = equilibria.degeneracy();
  if (!degeneracy) return "The game is not degenerate, and these are all its equilibria.";
  const auto& [seat, vertex] = *degeneracy;
  Names responses;
  for (std::size_t move = 0; move < game.moves[1 - seat].size(); ++move) {
    if ((vertex.responses >> move & 1U) != 0) responses.push_back(game.moves[1 - seat][move]);
  }
  return fmt::format(
      "The game is degenerate: when seat {} plays {} ({}), seat {} has {} best responses ({}). {}",
      seat + 1, counted(std::popcount(vertex.support), "move"),
      mix_text(vertex.mix, game.moves[seat]), 2 - seat, responses.size(), join(responses),
      equilibria.has_continuum()
          ? "These are the extreme equilibria. Take any of seat 1's strategies and any of seat 2's "
            "such that every pairing is listed: all their mixtures are equilibria too, and there "
            "are no others."
          : "Even so, these are all its equilibria.");
}

Section equilibria_table(const Matrix& game, MatrixAnalysis& analysis) {
  const ExtremeEquilibria& equilibria = analysis.equilibria();
  Section table{
      .title = "Nash equilibria",
      .text = degeneracy_text(game, equilibria),
      .columns = {"number", "kind", "seat 1 plays", "seat 2 plays", "payoff[1]", "payoff[2]"}};
  if (equilibria.size() > kMostEquilibriaListed) {
    add_sentence(
        table, fmt::format("Only the first {} of {} are shown.", with_commas(kMostEquilibriaListed),
                           with_commas(equilibria.size())));
  }
  for (std::size_t i = 0; i < std::min(equilibria.size(), kMostEquilibriaListed); ++i) {
    const Mixes mixes = equilibria[i];
    const bool is_pure = std::ranges::max(mixes[0]) == 1 && std::ranges::max(mixes[1]) == 1;
    table.rows.push_back({static_cast<double>(i + 1), is_pure ? "pure" : "mixed",
                          mix_text(mixes[0], game.moves[0]), mix_text(mixes[1], game.moves[1]),
                          mean_payoff(analysis.payoffs, mixes, 0).get_str(),
                          mean_payoff(analysis.payoffs, mixes, 1).get_str()});
  }
  return table;
}

Section dominance_table(const Matrix& game, const Bimatrix& payoffs) {
  const std::vector<DominatedMove> dominated = dominated_moves(payoffs);
  Section table{.title = "Dominated moves"};
  if (dominated.empty()) {
    table.text = "No move is dominated, by another or by a mix.";
    return table;
  }
  table.columns = {"stage", "seat", "move", "dominated", "by"};
  if (dominated.back().stage > 1)
    table.text = "Each stage leaves out the strictly dominated moves of those before it.";
  for (const auto& [seat, move, by, strictly, stage] : dominated) {
    table.rows.push_back({static_cast<double>(stage), seat + 1.0, game.moves[seat][move],
                          strictly ? "strictly" : "weakly", mix_text(by, game.moves[seat])});
  }
  return table;
}

Section payoff_table(const Matrix& game, const Bimatrix& payoffs) {
  Section table{
      .title = "Payoffs",
      .text = "Seat 1 picks the row, and its payoff comes first. A * marks a best response.",
      .columns = {"move"}};
  table.columns.insert(table.columns.end(), game.moves[1].begin(), game.moves[1].end());
  for (std::size_t row = 0; row < game.payoffs.size(); ++row) {
    std::vector<Cell>& cells = table.rows.emplace_back(1, game.moves[0][row]);
    for (std::size_t column = 0; column < game.payoffs[row].size(); ++column) {
      const auto text = [&](int seat, std::size_t own, std::size_t other) {
        const auto [numerator, denominator] = game.payoffs[row][column][seat];
        const bool is_best = std::ranges::all_of(payoffs[seat], [&](const auto& move) {
          return move[other] <= payoffs[seat][own][other];
        });
        return fmt::format("{}{}{}", numerator,
                           denominator == 1 ? "" : fmt::format("/{}", denominator),
                           is_best ? "*" : "");
      };
      cells.emplace_back(text(0, row, column) + ", " + text(1, column, row));
    }
  }
  return table;
}

Section moves_table(const Matrix& game, const Setup& setup, const MatrixAnalysis& analysis,
                    int seat) {
  const std::vector<mpq_class> means =
      payoffs_against(analysis.payoffs[seat], analysis.mixes[1 - seat]);
  const mpq_class own = mean_payoff(analysis.payoffs, analysis.mixes, seat);
  const mpq_class best = std::ranges::max(means);
  Section table{
      .title = fmt::format("Seat {}'s moves against {}", seat + 1, setup.players[1 - seat].name),
      .text = fmt::format(
          "{} gets {}, {}.", setup.players[seat].name, own.get_str(),
          own == best ? "and is a best response" : "where a best response gets " + best.get_str()),
      .columns = {"move", "payoff", "as a fraction", setup.players[seat].name + " plays it"}};
  for (std::size_t move = 0; move < means.size(); ++move) {
    table.rows.push_back({game.moves[seat][move], number_of(means[move]).value(),
                          means[move].get_str(),
                          probability_cell(analysis.mixes[seat][move].get_d())});
  }
  return table;
}

}  // namespace

Explanation tables_of(const Matrix& game, MatrixAnalysis& analysis) {
  return {equilibria_table(game, analysis), dominance_table(game, analysis.payoffs)};
}

Explanation explain(const Matrix& game, const Setup& setup, const MatrixProfile& profile,
                    const Objective& /*objective*/) {
  Explanation sections = {payoff_table(game, profile.analysis->payoffs)};
  std::ranges::move(tables_of(game, *profile.analysis), std::back_inserter(sections));
  for (const int seat : {0, 1})
    sections.push_back(moves_table(game, setup, *profile.analysis, seat));
  return sections;
}

Explanation advise(const Matrix& game, const Setup& setup, const MatrixProfile& profile,
                   const Settings& at, const Objective& objective) {
  const int seat = at.whole("seat") - 1;
  const MatrixAnalysis& analysis = *profile.analysis;
  Section table = moves_table(game, setup, analysis, seat);
  if (objective.is_default) return {table};

  // Nothing follows the move, so own play and best play are the same.
  const OptionValues values = [&] {
    const Measures measures =
        Measures{.variables = game.measures().variables, .metrics = {objective.metric}}.settled();
    std::vector<Cell> cells;
    for (std::size_t move = 0; move < game.moves[seat].size(); ++move) {
      Mixes mixes = analysis.mixes;
      std::ranges::fill(mixes[seat], 0);
      mixes[seat][move] = 1;
      cells.emplace_back(
          solution_of(measures, distributions_of(analysis.payoffs, mixes, measures), {})
              .metrics.at(objective.metric.id())
              .value);
    }
    return cells;
  };
  Objective for_mover = objective;  // the seats need not be opposed
  for_mover.seat = seat;
  add_objective(table, for_mover, seat, values, values);
  return {table};
}

}  // namespace alea::exact
