#pragma once

#include <functional>
#include <span>
#include <string>

#include "alea/app/options.hpp"
#include "alea/app/render/blocks.hpp"
#include "alea/app/report.hpp"
#include "alea/app/store/stored_result.hpp"

namespace alea::app {

// `all_rows` keeps the table from condensing long distributions; the others never do.
std::string render(const Report& report, Format format, bool all_rows);

// What goes between the opening of one config's results and their tables.
using Illustrator = std::function<Blocks(const Report&, std::span<const Result>)>;
Blocks blocks_of(const Report& report, bool all_rows, const Illustrator& illustrate = {});

std::string render_table(const Report& report, bool all_rows);
std::string render_json(const Report& report);
std::string render_csv(const Report& report);

// A JSON result on one line, with the games' tallies and nothing that follows from them.
std::string render_games(const Request& request, const GamesByJob& games);

// The text as one cell of CSV, which no spreadsheet will run.
std::string text_cell(const std::string& text);

}  // namespace alea::app
