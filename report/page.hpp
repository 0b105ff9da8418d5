#pragma once

#include <string>

#include "alea/app/report.hpp"

namespace alea::app {

// One HTML file that needs nothing else. Without scripts it still has all its words and tables.
std::string render_page(const Report& report, bool all_rows);

}  // namespace alea::app
