#include <iostream>

#include "cli/launcher.hpp"
#include "cli/program.hpp"
#include "core/parallel.hpp"
#include "include/alea/alea.hpp"
#include "include/alea/src/added_games.hpp"

namespace alea {

Simulation& Simulation::set(std::string setting) {
  settings_.push_back(std::move(setting));
  return *this;
}

Simulation& Simulation::threads(int count) {
  if (count < 0 || count > kMostThreads)
    throw Error("threads() takes up to " + with_commas(kMostThreads) +
                ", or 0 for one on each core");
  threads_ = count;
  return *this;
}

Results Simulation::carry_out(const char* command) const {
  const Experiment experiment = {
      .config = config_,
      .settings = settings_,
      .threads = threads_,
      .on_message = [](const std::string& line) { std::clog << printable(line) + '\n'; }};
  const std::map<std::string_view, Report (Experiment::*)() const> commands = {
      {"run", &Experiment::run},
      {"solve", &Experiment::solve},
      {"validate", &Experiment::validate},
      {"compare", &Experiment::compare}};
  Report report = (experiment.*commands.at(command))();
  if (report.too_few_games)
    experiment.on_message("Warning: with so few games, even a large error could have been missed.");
  return std::move(static_cast<Results&>(report));
}

int run_command_line(int argc, const char* const* argv) {
  if (is_one_of_several_ranks()) {
    std::cerr
        << "alea: error: the library has no MPI, so every rank would play the same games; use "
           "--shard with ALEA_MPI=off\n";
    return kFailed;
  }
  Environment environment = set_up_process();
  environment.added_games = added_games();
  return run_program({argv + 1, argv + argc}, std::cout, std::cerr, environment);
}

}  // namespace alea
