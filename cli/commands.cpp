#include "alea/app/commands/commands.hpp"

#include <algorithm>
#include <initializer_list>
#include <limits>

namespace alea::app {
namespace {

Names all_of(std::initializer_list<Names> groups) {
  Names flags;
  for (const Names& group : groups) flags.insert(flags.end(), group.begin(), group.end());
  return flags;
}

template <Report (*command)(const Options&)>
void all_at_once(const Options& options, Findings& findings) {
  findings.post_whole(command(options));
}

std::vector<Command> make_commands() {
  const Names config = {"--games", "--seed", "--metric", "--set", "--threads"};
  const Names playing = {"--precision", "--kernel", "--checkpoint", "--shard"};
  const Names output = {"--format", "--out"};
  const std::string file = "A TOML config, a game's name or Lua file, or a JSON result to repeat";
  const ListSize one = {1, 1};
  const ListSize many = {1, std::numeric_limits<std::size_t>::max()};
  return {
      {"run", "Simulate: estimates with 95% intervals", "CONFIG", file, one,
       all_of({config, playing, output, {"--each", "--all"}}), play_command, run_jobs},
      {"solve",
       "Give the exact answer",
       "CONFIG",
       file,
       one,
       all_of({config, output, {"--all"}}),
       solve_command,
       nullptr,
       {"--games", "--seed"},
       "`solve` plays no games"},
      {"validate", "Test whether simulation and exact answer agree", "CONFIG",
       "One or more TOML configs or games", many,
       all_of(
           {config, playing, {"--against", "--observed", "--alpha"}, output, {"--each", "--all"}}),
       validate_command, validate_jobs},
      {"compare", "Rank strategies on the same dice", "CONFIG", file, one,
       all_of({{"--round-robin", "--until-decided"}, config, playing, output, {"--all"}}),
       play_command, compare_jobs},
      {"merge", "Make one result from the shards of a run", "RESULT", "The shards' JSON results",
       many, all_of({{"--partial", "--alpha", "--threads"}, output, {"--all"}}), merge_command},
      {"report", "Show stored results, with --out FILE.html as a page with charts", "RESULT",
       "JSON results; the shards of a run are added up", many,
       all_of({{"--partial", "--threads"}, output, {"--all"}}), all_at_once<report_command>},
      {"explain",
       "Show how a strategy plays and what its mistakes cost",
       "CONFIG",
       file,
       one,
       all_of({{"--at"}, config, output}),
       all_at_once<explain_command>,
       nullptr,
       {"--games", "--seed"},
       "`explain` plays no games"},
      {"trace",
       "Replay one game in words",
       "CONFIG",
       file,
       one,
       all_of({{"--index", "--dice"}, config, {"--kernel"}, output}),
       all_at_once<trace_command>,
       nullptr,
       {"--kernel"},
       "every kernel plays the same game"},
      {"bench",
       "Measure how fast a study runs here",
       "CONFIG",
       file,
       one,
       all_of({{"--precision", "--kernel"}, config, output}),
       all_at_once<bench_command>,
       nullptr,
       {"--games"},
       "`bench` plays as many games as it needs to time them"},
      {"list", "Show the games, or one game's rules, strategies and metrics", "GAME",
       "A game, or a Lua file", ListSize{0, 1}, output, all_at_once<list_command>},
      {"init", "Print a commented config to start from", "GAME", "A game, or a Lua file", one,
       Names{"--out"}, all_at_once<init_command>},
      {"generate", "Print the man page, a shell's completion, or the reference of the games",
       "WHAT", "man, bash, zsh, fish or reference", one, Names{"--out"},
       all_at_once<generate_command>},
  };
}

}  // namespace

const std::vector<Command>& commands() {
  static const std::vector<Command> all = make_commands();
  return all;
}

const Command& command_named(const std::string& name) {
  return *std::ranges::find(commands(), name, &Command::name);
}

}  // namespace alea::app
