#pragma once

#include <functional>
#include <span>
#include <string>

#include "engine/result/result.hpp"
#include "report/blocks.hpp"

namespace alea {

// Makes the charts that go between one config's headline and its tables.
using ChartMaker = std::function<Blocks(const Result&, std::span<const Summary>)>;
Blocks blocks_of(const Result& result, bool all_rows, const ChartMaker& make_charts = {});

// `all_rows` keeps it from condensing long distributions.
std::string render_table(const Result& result, bool all_rows);
std::string render_csv(const Result& result);
// One HTML file that needs nothing else. Without scripts it still has all its words and tables.
std::string render_page(const Result& result, bool all_rows);

}  // namespace alea
