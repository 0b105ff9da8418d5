// Lays a result out for reading: the headline first, and no digit that the interval does not
// support.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/number_text.hpp"
#include "engine/result/conclusions.hpp"
#include "engine/study/sweep.hpp"
#include "report/chart.hpp"
#include "report/comparison.hpp"
#include "report/parts.hpp"
#include "report/render.hpp"
#include "report/text.hpp"
#include "report/wording.hpp"

namespace alea {
namespace {

// For better = "even".
std::optional<std::string> gap_text(const Summary& summary) {
  const std::vector<const MetricResult*> rows = judged_rows(summary);
  const auto value_of = [](const MetricResult* row) {
    return row->exact ? row->exact->value : row->estimate.value_or(validate::Estimate()).value;
  };
  if (rows.size() < 2) return std::nullopt;
  const auto [lowest, highest] = std::ranges::minmax(rows, {}, value_of);
  const double gap = value_of(highest) - value_of(lowest);
  std::string size = fmt::format("{:.3g} (exact)", gap);
  if (!highest->exact && highest->estimate && lowest->estimate) {
    const double half_width = highest->estimate->half_width() + lowest->estimate->half_width();
    const int decimals = supported_decimals(half_width);
    size = with_decimals(gap, decimals) + " ± " + with_decimals(half_width, decimals);
  }
  return fmt::format("The gap between the seats is {}: {} is highest, and {} lowest.", size,
                     name_of(highest->metric), name_of(lowest->metric));
}

std::string headline_of(const Summary& summary) {
  if (const auto gap = gap_text(summary)) return *gap;
  const MetricResult* row = summary.headline_row();
  if (row == nullptr && !summary.played && summary.games > 0)
    return fmt::format("The counts give no estimate of {} itself; see the table.",
                       summary.headline);
  if (row == nullptr)
    return summary.headline +
           (summary.played ? " has no value in these games." : " has no exact value.");
  if (summary.played && !row->estimate && row->metric.kind != MetricKind::solved)
    return fmt::format("{} has no value in these games (exact {}).", summary.headline,
                       exact_text(*row));
  const std::string fraction = row->exact && !row->estimate ? row->exact->fraction : "";
  const bool adds_something =
      fraction.find('/') != std::string::npos && fraction.size() <= kLongestFraction;
  return name_of(row->metric) + " = " + value_text(*row) + (adds_something ? " = " + fraction : "");
}

std::string cell_text(double number) {
  const bool is_large_count = number >= 1e4 && number < 1e15 && number == std::floor(number);
  return is_large_count ? with_commas(static_cast<std::uint64_t>(number))
                        : fmt::format("{:.6g}", number);
}

Blocks section_text(const Section& section, bool has_charts) {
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
  if (has_charts) blocks += section_chart(section);
  if (rows.empty()) return blocks;
  return blocks +
         Blocks{{section.columns.empty() ? Block::Kind::lines : Block::Kind::table, "", rows}};
}

Blocks summary_text(const Result& result, const Summary& summary, bool all_rows) {
  const Blocks title = title_of(result, summary, players_text(summary));
  Blocks closing;
  for (const std::string& note : summary.notes) closing += paragraph(note);
  if (summary.metrics.empty()) return title + closing;
  if (!summary.tests.empty()) closing += paragraph(sensitivity_text(summary));
  const std::vector<Blocks> parts = {paragraph(headline_of(summary), Block::Kind::headline) + title,
                                     metrics_table(summary, all_rows),
                                     closing + games_text(result, {&summary, 1})};
  return spaced(parts);
}

Blocks summaries_text(const Result& result, std::span<const Summary> summaries, bool all_rows) {
  if (!summaries[0].sweep.entries().empty()) return sweep_text(result, summaries);
  if (!result.design) return summary_text(result, summaries[0], all_rows);
  std::vector<Blocks> parts = {comparison_text(result, *result.design)};
  for (const Summary& summary : all_rows ? summaries : std::span<const Summary>()) {
    parts.push_back(paragraph(join(summary.players, " vs "), Block::Kind::heading) +
                    metrics_table(summary, all_rows));
  }
  return spaced(parts);
}

std::string partial_text(const Result& result) {
  if (result.tuned && !result.sections.empty())
    return "PARTIAL: the search was stopped, and its best point has not been tested.";
  if (result.summaries.empty()) return "PARTIAL: interrupted before there was any result.";
  return fmt::format("PARTIAL: this is only some of what was asked for{}.",
                     result.study.alpha ? ", so there is no verdict" : "");
}

Blocks shard_text(const Result& result, const Shard& shard) {
  std::map<std::size_t, std::uint64_t> by_job;
  for (const Summary& summary : result.summaries) {
    if (summary.played) by_job[summary.played->job] = summary.games;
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
                  join(timing.kernels) + (timing.scripts.empty() ? "" : ", Lua " + timing.scripts),
                  rounded_duration(timing.seconds)));
}

}  // namespace

Blocks blocks_of(const Result& result, bool all_rows, const ChartMaker& make_charts) {
  std::vector<Blocks> parts;
  if (result.partial) parts.push_back(paragraph(partial_text(result), Block::Kind::bad_news));
  if (const auto& shard = result.study.shard) {
    parts.push_back(shard_text(result, *shard));
    return spaced(parts) + timing_text(result.timing);
  }
  if (result.tuned) {
    const char* const lead = result.partial ? "The best so far: " : "The best found: ";
    parts.push_back(paragraph(lead + point_text(*result.tuned), Block::Kind::headline));
  }
  if (result.verdict) parts.push_back(verdict_text(result, *result.verdict));
  for (std::size_t config = 0; config < result.configs().size(); ++config) {
    const auto own = std::ranges::equal_range(result.summaries, config, {}, &Summary::config);
    if (own.empty()) continue;
    Blocks& part = parts.emplace_back(summaries_text(result, own, all_rows));
    const Blocks charts = make_charts ? make_charts(result, own) : Blocks();
    part.insert(std::ranges::find(part, Block::Kind::gap, &Block::kind), charts.begin(),
                charts.end());
    for (const Section& section :
         own.front().sweep.entries().empty() ? own.front().sections : Explanation())
      parts.push_back(section_text(section, make_charts != nullptr));
  }
  for (const Section& section : result.sections)
    parts.push_back(section_text(section, make_charts != nullptr));
  // Repeat the verdict after several summaries, since the first one may have scrolled away.
  if (result.verdict && result.summaries.size() > 1) {
    parts.push_back(
        paragraph(fmt::format("Verdict on all {} scenarios: {}.", result.summaries.size(),
                              result.verdict->agrees ? result.verdict->word() : "DISAGREE")));
  }
  return spaced(parts) + timing_text(result.timing);
}

std::string render_table(const Result& result, bool all_rows) {
  std::vector<Blocks> parts = {blocks_of(result, all_rows)};
  for (const Result& other : result.others) parts.push_back(blocks_of(other, all_rows));
  return plain_text(spaced(parts));
}

}  // namespace alea
