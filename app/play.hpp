// The steps that several commands share.
#pragma once

#include <optional>
#include <string>

#include "alea/app/options.hpp"
#include "alea/app/report.hpp"
#include "alea/app/study.hpp"

namespace alea::app {

// The config at `path`, with the command line's changes.
Study load_study(const std::string& path, const Options& options);

// Plays the study's games, and adds what that took to `timing`.
Tally play(Study& study, const Options& options, Timing& timing);

// A result with no metrics yet.
Result result_for(const Study& study);

// The metrics that either side has a value for.
Result result_of(const Study& study, const std::optional<Tally>& tally, const Solution& exact);

}  // namespace alea::app
