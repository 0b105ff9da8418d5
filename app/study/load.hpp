// The config at a path, with the command line's changes.
#pragma once

#include <string>

#include "alea/app/options.hpp"
#include "alea/app/study/sweep.hpp"

namespace alea::app {

Value load_config(const std::string& path, const Options& options);

// A config that lacks a seed is given one from the operating system.
Value with_seed(Value config);

// For a command that looks at one study: refuses a sweep.
Study single_study(Value config);

}  // namespace alea::app
