#pragma once

#include <string>
#include <vector>

#include "alea/app/options.hpp"
#include "alea/app/play/findings.hpp"
#include "alea/app/play/job.hpp"
#include "alea/app/report.hpp"
#include "alea/model/parameter.hpp"

namespace alea::app {

inline constexpr const char* kAbout =
    "A Monte Carlo engine for dice games, checked against exact solvers";

struct Command {
  std::string name;
  std::string help;
  std::string input;  // what its arguments are
  std::string input_help;
  ListSize inputs;
  Names flags;
  void (*run)(const Options& options, Findings& findings);
  void (*jobs)(const Plan& plan, Runner& runner) = nullptr;  // if it plays games
  Names ignored;                                             // those of its flags that do nothing,
  std::string why_ignored;                                   // and the reason
};

const std::vector<Command>& commands();
const Command& command_named(const std::string& name);

// These post their work as it goes, so an interruption can show some of it.
void play_command(const Options& options, Findings& findings);
void solve_command(const Options& options, Findings& findings);
void validate_command(const Options& options, Findings& findings);
void merge_command(const Options& options, Findings& findings);

class Shards;
void merge_shards(const Shards& shards, const Options& options, Findings& findings);

// Gives the runner every job of the plan, as the plan's command makes them.
void give_jobs(const Plan& plan, Runner& runner);
void run_jobs(const Plan& plan, Runner& runner);
void validate_jobs(const Plan& plan, Runner& runner);
void compare_jobs(const Plan& plan, Runner& runner);

Report explain_command(const Options& options);
Report trace_command(const Options& options);
Report report_command(const Options& options);
Report bench_command(const Options& options);
Report list_command(const Options& options);
Report init_command(const Options& options);
Report generate_command(const Options& options);

}  // namespace alea::app
