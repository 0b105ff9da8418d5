// The result for people: the headline first, and no digit that the interval does not support.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "alea/app/render/condense.hpp"
#include "alea/app/render/contest.hpp"
#include "alea/app/render/grid.hpp"
#include "alea/app/render/quantiles.hpp"
#include "alea/app/render/render.hpp"
#include "alea/app/render/sweep_table.hpp"
#include "alea/app/render/text.hpp"
#include "alea/app/render/verdict.hpp"
#include "alea/app/render/wording.hpp"

namespace alea::app {
namespace {

constexpr std::size_t kLongestFraction = 44;

std::string arithmetic_text(const ExactValue& exact) {
  if (exact.tolerance > 0)
    return fmt::format("floating point, converged to {:.0e}", exact.tolerance);
  if (exact.fraction.empty()) return "floating point";
  return exact.fraction.size() <= kLongestFraction ? exact.fraction
                                                   : "rational (see --format json)";
}

std::string headline_of(const Result& result) {
  const MetricResult* row = result.headline_row();
  if (row == nullptr)
    return result.headline +
           (result.played ? " has no value in these games." : " has no exact value.");
  const std::string fraction = row->exact && !row->estimate ? row->exact->fraction : "";
  const bool adds_something =
      fraction.find('/') != std::string::npos && fraction.size() <= kLongestFraction;
  return name_of(row->metric) + " = " + value_text(*row) + (adds_something ? " = " + fraction : "");
}

// Which columns a result has.
struct Layout {
  bool estimates, exact, tests;

  Names header() const {
    if (!estimates) return {"metric", "exact", "as"};
    Names cells = {"metric", "estimate", "95% interval"};
    if (exact) cells.emplace_back("exact");
    if (tests) cells.insert(cells.end(), {"p-value", "would catch"});
    return cells;
  }

  Names cells(const MetricResult& row) const {
    if (!estimates) {
      return {name_of(row.metric), exact_text(row), row.exact ? arithmetic_text(*row.exact) : ""};
    }
    Names cells = {name_of(row.metric), "", ""};
    if (const auto& seen = row.estimate) {
      cells[1] = at_precision(seen->value, *seen);
      cells[2] = interval_text(*seen);
    }
    if (exact) cells.push_back(exact_text(row));
    if (row.p_value) {
      cells.push_back(fmt::format("{:.2g}", *row.p_value));
      cells.push_back(row.detectable ? fmt::format("± {:.2g}", *row.detectable) : "nothing");
    }
    return cells;
  }
};

Blocks metrics_table(const Result& result, bool all_rows) {
  const Layout layout = {
      .estimates = result.games > 0,
      .exact = std::ranges::any_of(result.metrics, [](auto& row) { return row.exact.has_value(); }),
      .tests = !result.tests.empty()};
  std::vector<Names> rows = {layout.header()};
  bool last_stood_apart = false;
  std::vector<Blocks> apart;  // the families that have a table of their own
  for (const auto family : families_in(result)) {
    if (is_grid(family)) {
      apart.push_back(grid_text(family));
      continue;
    }
    if (has_quantiles(family)) {
      apart.push_back(quantiles_text(family, all_rows));
      if (!all_rows) continue;
    }
    const Shown shown = condensed(family, all_rows);
    const bool stands_apart = family.size() > 2;
    if ((stands_apart || last_stood_apart) && rows.size() > 1) rows.emplace_back();
    last_stood_apart = stands_apart;
    for (const MetricResult* row : shown.rows) rows.push_back(layout.cells(*row));
    if (!shown.rest.empty()) rows.push_back({shown.rest});
  }
  return spaced({table_of(rows), spaced(apart)});
}

Blocks result_text(const Report& report, const Result& result, bool all_rows) {
  Blocks title = title_of(report, result, join(result.players, " vs "));
  Blocks closing;
  for (const std::string& note : result.notes) closing += paragraph(note);
  if (result.metrics.empty()) return title + closing;
  if (!result.tests.empty()) closing += paragraph(sensitivity_text(result));
  return spaced({paragraph(headline_of(result), Block::Kind::headline) + title,
                 metrics_table(result, all_rows), closing + games_text(report, {&result, 1})});
}

Blocks results_text(const Report& report, std::span<const Result> results, bool all_rows) {
  if (!results[0].sweep.entries().empty()) return sweep_text(report, results);
  if (!report.contest) return result_text(report, results[0], all_rows);
  std::vector<Blocks> parts = {contest_text(report, *report.contest)};
  for (const Result& result : all_rows ? results : std::span<const Result>()) {
    parts.push_back(paragraph(join(result.players, " vs "), Block::Kind::heading) +
                    metrics_table(result, all_rows));
  }
  return spaced(parts);
}

std::string cell_text(double number) {
  const bool is_large_count = number >= 1e4 && number < 1e15 && number == std::floor(number);
  return is_large_count ? with_commas(static_cast<std::uint64_t>(number))
                        : fmt::format("{:.6g}", number);
}

Blocks section_text(const Section& section) {
  std::vector<Names> rows;
  if (!section.columns.empty()) rows.push_back(section.columns);
  for (const std::vector<Cell>& row : section.rows) {
    Names& cells = rows.emplace_back();
    for (const Cell& cell : row) {
      const auto* number = std::get_if<double>(&cell);
      cells.push_back(number != nullptr ? cell_text(*number) : std::get<std::string>(cell));
    }
  }
  for (Names& row : rows) row[0].insert(0, "  ");
  Blocks blocks = paragraph(section.title, Block::Kind::heading);
  if (!section.text.empty()) blocks += paragraph(section.text, Block::Kind::indented_text);
  if (rows.empty()) return blocks;
  return blocks +
         Blocks{{section.columns.empty() ? Block::Kind::lines : Block::Kind::table, "", rows}};
}

std::string partial_text(const Report& report) {
  if (report.results.empty()) return "PARTIAL: interrupted before there was any result.";
  return fmt::format("PARTIAL: this is only some of what was asked for{}.",
                     report.request.alpha ? ", so there is no verdict" : "");
}

Blocks shard_text(const Report& report, const Shard& shard) {
  std::map<std::size_t, std::uint64_t> by_job;
  for (const Result& result : report.results) {
    if (result.played) by_job[result.played->job] = result.games;
  }
  std::uint64_t games = 0;
  for (const auto& [job, own] : by_job) games += own;
  return paragraph(
      fmt::format("Shard {} has {}. `alea merge` makes the result from all the shards' files.",
                  to_string(shard), counted(games, "game")));
}

Blocks timing_text(const Timing& timing) {
  if (timing.games == 0) return {};
  return paragraph(
      fmt::format("{} games/s on {} ({}); {} in all.",
                  rounded_count(static_cast<double>(timing.games) / timing.playing_seconds),
                  counted(timing.threads, "thread") +
                      (timing.ranks > 1 ? " in " + counted(timing.ranks, "rank") : ""),
                  join(timing.kernels), rounded_duration(timing.seconds)));
}

}  // namespace

Blocks blocks_of(const Report& report, bool all_rows, const Illustrator& illustrate) {
  std::vector<Blocks> parts;
  if (report.partial) parts.push_back(paragraph(partial_text(report), Block::Kind::bad_news));
  if (const auto& shard = report.request.shard) {
    parts.push_back(shard_text(report, *shard));
    return spaced(parts) + timing_text(report.timing);
  }
  if (report.verdict) parts.push_back(verdict_text(report, *report.verdict));
  for (std::size_t config = 0; config < report.configs().size(); ++config) {
    const auto own = std::ranges::equal_range(report.results, config, {}, &Result::config);
    if (own.empty()) continue;
    Blocks& part = parts.emplace_back(results_text(report, own, all_rows));
    const Blocks pictures = illustrate ? illustrate(report, own) : Blocks();
    part.insert(std::ranges::find(part, Block::Kind::gap, &Block::kind), pictures.begin(),
                pictures.end());
  }
  for (const Section& section : report.sections) parts.push_back(section_text(section));
  // Several studies make a long page, whose top may have scrolled away.
  if (report.verdict && report.results.size() > 1) {
    parts.push_back(
        paragraph(fmt::format("Verdict on all {} studies: {}.", report.results.size(),
                              report.verdict->agrees ? report.verdict->word() : "DISAGREE")));
  }
  return spaced(parts) + timing_text(report.timing);
}

std::string render_table(const Report& report, bool all_rows) {
  std::vector<Blocks> parts = {blocks_of(report, all_rows)};
  for (const Report& other : report.others) parts.push_back(blocks_of(other, all_rows));
  return plain_text(spaced(parts));
}

}  // namespace alea::app
