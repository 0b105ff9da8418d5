#pragma once

#include <functional>
#include <span>
#include <string>

#include "alea/app/render/blocks.hpp"
#include "alea/app/report.hpp"

namespace alea::app {

// What goes between the opening of one config's results and their tables.
using Illustrator = std::function<Blocks(const Report&, std::span<const Result>)>;
Blocks blocks_of(const Report& report, bool all_rows, const Illustrator& illustrate = {});

// `all_rows` keeps it from condensing long distributions.
std::string render_table(const Report& report, bool all_rows);
std::string render_json(const Report& report);
std::string render_csv(const Report& report);

// The text as one cell of CSV, which no spreadsheet will run.
std::string text_cell(const std::string& text);

}  // namespace alea::app
