// The configs that the command line names, with its changes.
#pragma once

#include "alea/app/options.hpp"
#include "alea/app/study/request.hpp"
#include "alea/app/study/study.hpp"

namespace alea::app {

// A TOML config, or the config that a JSON result holds.
Value read_config(const std::string& path);

Value load_config(const std::string& path, const Options& options);

// For a command that plays games. `run` repeats a result by the command that made it.
Request load_request(const Options& options);

// A config that lacks a seed is given one from the operating system.
Value with_seed(Value config);

// For a command that looks at one study: refuses a sweep.
Study single_study(Value config);

}  // namespace alea::app
