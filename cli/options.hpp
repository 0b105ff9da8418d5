// The command line, as plain data.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "alea/app/study/request.hpp"
#include "alea/sim/kernel.hpp"

namespace alea::app {

enum class Format : std::uint8_t { table, json, csv, html };

inline Names format_names() { return {"table", "json", "csv", "html"}; }

class Cluster;

struct Surroundings {
  bool shows_progress = false;  // standard error is a terminal
  Cluster* cluster = nullptr;   // the other ranks under mpirun
};

struct Options {
  std::string command;
  std::vector<std::string> inputs;         // configs, or a game's name
  std::optional<std::string> config_text;  // from the library's caller, in place of a file's
  std::vector<std::string> flags;          // the names of those that were given

  // Changes to the config, as typed.
  std::map<std::string, std::string> keys;  // by flag; --until-decided sets until_decided
  std::vector<std::string> settings;

  int threads = 1;
  sim::Kernel kernel = sim::Kernel::automatic;

  std::optional<Format> format;
  std::vector<std::string> out;
  std::optional<std::string> each;
  bool all_rows = false;
  std::optional<std::string> checkpoint;
  std::optional<Shard> shard;
  bool partial = false;

  std::optional<std::string> against;
  std::optional<std::string> observed;
  std::optional<double> alpha;

  std::optional<std::string> at;
  std::optional<std::uint64_t> index;
  std::optional<std::vector<int>> dice;

  // These come from where the program runs.
  Surroundings surroundings;
  std::function<void(const std::string&)> tell;  // a line for the user, apart from the result
};

// What to do, or else the help or version text that was asked for.
struct CommandLine {
  Options options;
  std::optional<std::string> text;
};

CommandLine parse_command_line(const std::vector<std::string>& arguments);

}  // namespace alea::app
