// What a web page shows that a result does not hold.
#pragma once

#include "alea/app/options.hpp"
#include "alea/app/report.hpp"

namespace alea::app {

// Gives each lone study its board, and the course of its headline. A game depends only on the seed
// and its index, so the first games are simply played again.
void add_what_a_page_shows(Report& report, const Options& options);

}  // namespace alea::app
