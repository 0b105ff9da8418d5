#include <fmt/format.h>

#include <algorithm>

#include "core/toml.hpp"
#include "page_files.hpp"
#include "report/chart.hpp"
#include "report/comparison.hpp"
#include "report/render.hpp"
#include "report/wording.hpp"

namespace alea {
namespace {

std::string_view page_file(std::string_view name) {
  return std::ranges::find(kPageFiles, name, [](const auto& file) { return file.first; })->second;
}

// Escapes text for an element's content, or for an attribute in single quotes.
std::string escaped(std::string_view text) {
  std::string html;
  for (const char letter : text) {
    const bool is_markup = std::string_view("&<>'").find(letter) != std::string_view::npos;
    html += is_markup ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return html;
}

std::string element(std::string_view tag, std::string_view text, std::string_view attributes = "") {
  return fmt::format("<{0}{1}>{2}</{0}>", tag, attributes, escaped(printable(text)));
}

std::string table_html(const Block& block) {
  std::string html = "<div class='scroll' tabindex='0'><table>\n";
  bool is_header = block.kind == Block::Kind::table;
  bool starts_a_group = false;
  for (const Names& row : block.rows) {
    if (row.empty()) {
      starts_a_group = true;
      continue;
    }
    html += std::exchange(starts_a_group, false) ? "<tr class='group'>" : "<tr>";
    for (const std::string& cell : row) {
      const bool is_prose = cell.size() > 30;
      html += element(is_header ? "th" : "td", trim(cell),
                      fmt::format("{}{}", row.size() == 1 ? " colspan='99'" : "",
                                  is_prose ? " class='prose'" : ""));
    }
    html += "</tr>\n";
    is_header = false;
  }
  return html + "</table></div>";
}

std::string block_html(const Block& block) {
  switch (block.kind) {
    case Block::Kind::good_news:
      return element("p", block.text, " class='news good'");
    case Block::Kind::bad_news:
      return element("p", block.text, " class='news bad'");
    case Block::Kind::headline:
      return element("h2", block.text);
    case Block::Kind::heading:
      return element("h3", block.text);
    case Block::Kind::text:
    case Block::Kind::indented_text:
      return element("p", block.text);
    case Block::Kind::table:
    case Block::Kind::lines:
      return table_html(block);
    case Block::Kind::chart:
      return fmt::format("<figure data-chart='{}'></figure>", escaped(block.text));
    case Block::Kind::code:
      return fmt::format("<pre tabindex='0'>{}</pre>", escaped(block.text));
    case Block::Kind::gap:
      break;
  }
  return {};
}

Blocks charts_of(const Result& result, std::span<const Summary> summaries) {
  if (!summaries[0].sweep.entries().empty()) return sweep_charts(summaries);
  return result.design ? comparison_charts(result) : scenario_charts(summaries[0]);
}

Blocks how_to_repeat(const Result& result) {
  const Study& study = result.study;
  if (study.configs.empty()) return {};
  std::string line = "alea " + study.command;
  Blocks files;
  const auto add = [&](const std::string& name, const Value& config) {
    files += paragraph(fmt::format("# {}\n{}", name, to_toml(config)), Block::Kind::code);
    return " " + name;
  };
  for (std::size_t i = 0; i < study.configs.size(); ++i) {
    line += add(study.configs.size() > 1 ? fmt::format("study-{}.toml", i + 1) : "study.toml",
                study.configs[i]);
  }
  if (study.against) line += " --against" + add("against.toml", *study.against);
  if (study.alpha) line += fmt::format(" --alpha {}", *study.alpha);
  const bool is_whole =
      result.sections.empty() && std::ranges::none_of(result.summaries, [](auto& summary) {
        return summary.games > 0 && !summary.played;
      });
  if (!is_whole) return paragraph("The config", Block::Kind::heading) + files;
  return paragraph("To repeat this", Block::Kind::heading) + paragraph(line, Block::Kind::code) +
         files;
}

Blocks result_blocks(const Result& result, bool all_rows) {
  if (result.text) return paragraph(*result.text, Block::Kind::code);
  return blocks_of(result, all_rows, charts_of) + how_to_repeat(result);
}

std::string page_title(const Result& result) {
  Names games;
  const auto add_games = [&](const Result& each) {
    for (const Value& config : each.configs()) {
      if (!find_name(game_name(config), games)) games.push_back(game_name(config));
    }
  };
  add_games(result);
  std::ranges::for_each(result.others, add_games);
  const std::string command = result.others.empty() ? result.study.command : "report";
  return "alea " + command + (games.empty() ? "" : ": " + join(games));
}

}  // namespace

std::string render_page(const Result& result, bool all_rows) {
  std::string body;
  bool has_charts = false;
  const auto add_article = [&](const Result& each) {
    body += "<article>\n";
    for (const Block& block : result_blocks(each, all_rows)) {
      body += block_html(block) + '\n';
      has_charts |= block.kind == Block::Kind::chart;
    }
    body += "</article>\n";
  };
  add_article(result);
  std::ranges::for_each(result.others, add_article);
  if (has_charts) {
    body +=
        "<noscript><p>The charts need JavaScript. The tables have their numbers.</p></noscript>\n";
    for (const char* script : {"chart.min.js", "common.js", "series.js", "heat.js", "figures.js"})
      body += fmt::format("<script>\n{}</script>\n", page_file(script));
  }

  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="generator" content="alea {version}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<h1>{title}</h1>
{body}</body>
</html>
)",
                     fmt::arg("version", ALEA_VERSION),
                     fmt::arg("title", escaped(printable(page_title(result)))),
                     fmt::arg("style", page_file("page.css")), fmt::arg("body", body));
}

}  // namespace alea
