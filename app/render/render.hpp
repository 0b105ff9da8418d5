#pragma once

#include <string>

#include "alea/app/options.hpp"
#include "alea/app/report.hpp"

namespace alea::app {

// `all_rows` keeps the table from condensing long distributions; the others never do.
std::string render(const Report& report, Format format, bool all_rows);

std::string render_table(const Report& report, bool all_rows);
std::string render_json(const Report& report);
std::string render_csv(const Report& report);

}  // namespace alea::app
