#pragma once

#include <string>
#include <vector>

#include "alea/app/options.hpp"
#include "alea/app/report.hpp"
#include "alea/model/parameter.hpp"

namespace alea::app {

struct Command {
  std::string name;
  std::string help;
  std::string input;  // what its arguments are
  std::string input_help;
  ListSize inputs;
  Names flags;
  Report (*run)(const Options& options);
};

const std::vector<Command>& commands();

Report run_command(const Options& options);
Report solve_command(const Options& options);
Report validate_command(const Options& options);
Report compare_command(const Options& options);
Report explain_command(const Options& options);
Report trace_command(const Options& options);
Report list_command(const Options& options);
Report init_command(const Options& options);

}  // namespace alea::app
