// The command line, as plain data.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/scripts.hpp"
#include "io/config_file.hpp"
#include "io/run_files.hpp"
#include "report/format.hpp"

namespace alea {

struct CommandOptions {
  std::string command;
  std::vector<std::string> inputs;  // configs, or a game's name
  std::vector<std::string> flags;   // the names of those that were given

  std::optional<Value> config;  // from a program, in place of the one input
  ConfigChanges changes;

  int threads = 1;
  sim::Kernel kernel = sim::Kernel::automatic;
  Scripts scripts = Scripts::automatic;

  std::optional<Format> format;
  std::vector<std::string> out;
  bool all_rows = false;
  RunFiles files;
  std::optional<Shard> shard;
  bool partial = false;

  std::optional<std::string> against;
  std::optional<std::string> observed;
  std::optional<double> alpha;

  bool with_secrets = false;
  std::optional<std::string> save;

  std::optional<std::string> at;
  std::optional<std::uint64_t> index;
  std::optional<std::vector<int>> dice;
};

// Holds `text` if --help or --version was given, and otherwise `options`.
struct CommandLine {
  CommandOptions options;
  std::optional<std::string> text;
};

CommandLine parse_command_line(const std::vector<std::string>& arguments);

}  // namespace alea
