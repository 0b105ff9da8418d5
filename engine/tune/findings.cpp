#include "engine/tune/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/number_text.hpp"
#include "core/toml.hpp"
#include "engine/study/keys.hpp"
#include "engine/study/sweep.hpp"

namespace alea {
namespace {

constexpr std::size_t kJackknifeBlocks = 16;
constexpr double kStudentsT = 2.131;  // for 95%, with one degree of freedom fewer than the blocks

// A tenth of an ordered range each way, or the other values of a list.
std::vector<std::int64_t> positions_around(const Dimension& dimension, std::int64_t best) {
  constexpr std::int64_t kMostListed = 9;
  const std::int64_t last = dimension.size() - 1;
  std::vector<std::int64_t> positions(std::min(dimension.size(), kMostListed));
  std::iota(positions.begin(), positions.end(), 0);
  if (dimension.is_ordered()) {
    const std::int64_t step = std::max<std::int64_t>(1, (last + 5) / 10);
    positions = {std::max<std::int64_t>(0, best - step), std::min(last, best + step)};
  }
  std::erase(positions, best);
  return positions;
}

// The headline, or the gap between the seats.
double figure_of(std::span<const Reading> blocks, const Direction& direction) {
  const Reading all = pooled(blocks);
  if (all.values.empty()) return NAN;
  return direction.even ? -direction.utility(all.values) : all.values[0];
}

// The half-width of a 95% interval for the change, by the jackknife over blocks of common dice.
double error_of_change(const std::vector<Reading>& from, const std::vector<Reading>& to,
                       const Direction& direction) {
  std::vector<double> changes(kJackknifeBlocks);
  for (std::ptrdiff_t out = 0; out < std::ssize(changes); ++out) {
    const auto figure_without = [&](std::vector<Reading> blocks) {
      blocks.erase(blocks.begin() + out);
      return figure_of(blocks, direction);
    };
    changes[out] = figure_without(to) - figure_without(from);
  }
  const double mean = std::accumulate(changes.begin(), changes.end(), 0.0) / kJackknifeBlocks;
  double squares = 0;
  for (const double change : changes) squares += (change - mean) * (change - mean);
  return kStudentsT * std::sqrt(squares * (kJackknifeBlocks - 1) / kJackknifeBlocks);
}

std::vector<Cell> change_cells(const std::vector<Reading>& from, const std::vector<Reading>& to,
                               const Direction& direction) {
  const double change = figure_of(to, direction) - figure_of(from, direction);
  if (to.back().never_ends) return {"never ends", ""};
  if (std::isnan(change)) return {"no value", ""};
  if (from[0].games == 0 && to[0].games == 0) return {change, "exact"};
  const double error = error_of_change(from, to, direction);
  if (std::isnan(error) || error < 1e-12) return {change, "no spread seen"};
  const double scale = std::pow(10.0, supported_decimals(error));
  return {(std::round(change * scale) / scale) + 0, std::round(error * scale) / scale};
}

Plot plot_of_changes(const Section& section, const std::string& subject) {
  Plot plot = {Plot::Kind::changes, "The change in " + subject, "", "change"};
  for (const std::vector<Cell>& row : section.rows) {
    const auto* change = std::get_if<double>(&row[3]);
    const auto* error = std::get_if<double>(&row[4]);
    if (change == nullptr) continue;
    // The part of a key before its last dot is much the same in every row.
    const auto& key = std::get<std::string>(row[0]);
    const bool is_unique = std::ranges::all_of(section.rows, [&](const std::vector<Cell>& other) {
      const auto& its_key = std::get<std::string>(other[0]);
      return its_key == key || split(its_key, '.').back() != split(key, '.').back();
    });
    plot.points.push_back({.row = fmt::format("{} = {}", is_unique ? split(key, '.').back() : key,
                                              std::get<std::string>(row[2])),
                           .y = *change,
                           .error = error != nullptr ? *error : 0});
  }
  return plot;
}

}  // namespace

Section sensitivity_section(const SearchSpace& space, Trials& trials, const SearchPoint& best,
                            const std::string& subject, std::uint64_t budget) {
  const std::vector<Dimension>& dimensions = space.dimensions();
  std::size_t points = 1;
  for (std::size_t d = 0; d < best.size(); ++d)
    points += positions_around(dimensions[d], best[d]).size();
  const std::uint64_t size =
      std::max<std::uint64_t>(1, budget / (points * kJackknifeBlocks * trials.copies()));
  std::vector<sim::Range> blocks(kJackknifeBlocks);
  for (std::size_t i = 0; i < blocks.size(); ++i) blocks[i] = {i * size, (i + 1) * size};

  const std::vector<Reading> centre = trials.play(best, TrialDice::sensitivity, blocks);
  Section section = {
      .title = "How much each setting matters",
      .text = fmt::format("Each row moves one setting, and gives the change in {}{}.", subject,
                          centre[0].games == 0
                              ? ""
                              : fmt::format(" over {} of new dice, with its 95% interval",
                                            counted(blocks.back().end, "game"))),
      .columns = {"setting", "tuned", "moved to", "change", "±"}};
  for (std::size_t d = 0; d < best.size(); ++d) {
    SearchPoint moved = best;
    for (const std::int64_t position : positions_around(dimensions[d], best[d])) {
      moved[d] = position;
      std::vector<Cell> row = {dimensions[d].key(), label_text(dimensions[d].value(best[d])),
                               label_text(dimensions[d].value(position))};
      std::ranges::move(change_cells(centre, trials.play(moved, TrialDice::sensitivity, blocks),
                                     trials.direction()),
                        std::back_inserter(row));
      section.rows.push_back(std::move(row));
    }
  }
  section.plot = plot_of_changes(section, subject);
  return section;
}

// An item of a list is given with the rest of its list.
Section paste_section(const SearchSpace& space, const SearchPoint& best) {
  const Value config = space.config(best);
  Value lines;
  for (const Dimension& dimension : space.dimensions()) {
    const std::string key = dimension.key().substr(0, dimension.key().find('['));
    if (const Value* value = find_key(config, key)) set_key(lines, key, *value, {});
  }
  Section section = {.title = "To keep these values, put them in the config"};
  for (const std::string& line : split(trim(to_toml(lines)), '\n')) section.rows.push_back({line});
  return section;
}

Names search_notes(const SearchSpace& space, const Trials& trials, const SearchPoint& best) {
  constexpr std::int64_t kPartsOfARange = 50;
  const std::string points = counted(trials.points_tried(), "point");
  Names notes = {trials.games_played() == 0
                     ? fmt::format("The search solved {} exactly.", points)
                     : fmt::format("The search tried {} in {}, on other dice than these.", points,
                                   counted(trials.games_played(), "game"))};
  if (!trials.direction().even)
    notes[0] += fmt::format(" Its goal was the main metric, where {}.", trials.direction().words());
  for (std::size_t d = 0; d < best.size(); ++d) {
    const Dimension& dimension = space.dimensions()[d];
    const std::int64_t last = dimension.size() - 1;
    const std::int64_t from_an_end = std::min(best[d], last - best[d]);
    if (!dimension.is_ordered() || last < 2 || from_an_end > last / kPartsOfARange) continue;
    notes.push_back(fmt::format(
        "{} = {} is {} an end of its range, {} to {}; a wider range may give a better result.",
        dimension.key(), label_text(dimension.value(best[d])), from_an_end == 0 ? "at" : "near",
        label_text(dimension.value(0)), label_text(dimension.value(last))));
  }
  const Scenario scenario(space.config(best));
  for (const Strategy& player : scenario.setup().players) {
    if (player.kind != "learned" || player.settings.is("training_games", "auto")) continue;
    notes.emplace_back(
        "A player that trains for longer may play differently; check these values "
        "with `training_games` at \"auto\".");
    break;
  }
  if (!trials.endless().empty()) {
    notes.push_back(fmt::format("The search left out {} at which a game may never end, such as {}.",
                                counted(trials.endless().size(), "point"),
                                point_text(space.values(*trials.endless().begin()))));
  }
  return notes;
}

}  // namespace alea
