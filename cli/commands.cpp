#include "cli/commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <limits>

#include "cli/flags.hpp"
#include "cli/manual.hpp"
#include "cli/result_writer.hpp"
#include "core/toml.hpp"
#include "io/counts/counts_file.hpp"
#include "io/fields.hpp"
#include "io/open_results.hpp"
#include "io/output_file.hpp"
#include "io/search_checkpoint.hpp"
#include "io/starter.hpp"
#include "report/reference.hpp"
#include "report/schema.hpp"

namespace alea {
namespace {

Names all_of(std::initializer_list<Names> groups) {
  Names flags;
  for (const Names& group : groups) flags.insert(flags.end(), group.begin(), group.end());
  return flags;
}

void refuse_flags_for_playing(const CommandOptions& options) {
  if (options.inputs.size() > 1) {
    throw InputError({"--observed"},
                     "this goes with one config; validate the configs one at a time");
  }
  for (const auto& [flag, given] : {std::pair("--each", options.files.each.has_value()),
                                    {"--checkpoint", options.files.checkpoint.has_value()},
                                    {"--shard", options.shard.has_value()}}) {
    if (given)
      throw InputError({flag}, "no games are played with --observed; leave one of the two out");
  }
  note_ignored_flags(options, {"--seed", "--precision", "--kernel"}, "--observed plays no games");
}

Result simulate_command(const CommandOptions& options, Engine& engine) {
  if (!options.observed) return simulate_with(options.files, engine, study_of(options));
  refuse_flags_for_playing(options);
  return engine.test_counts(study_of(options), [&, path = *options.observed](Scenario& scenario) {
    const auto& keys = options.changes.keys;
    const auto games = keys.contains("--games") ? std::optional(scenario.games()) : std::nullopt;
    return read_observed(path, scenario, games, keys.contains("--metric"));
  });
}

Result solve_command(const CommandOptions& options, Engine& engine) {
  return engine.solve(study_of(options));
}

Result tune_command(const CommandOptions& options, Engine& engine) {
  return tune_with(options.files.checkpoint, engine, study_of(options));
}

Result train_command(const CommandOptions& options, Engine& engine) {
  std::optional<OutputFile> file;
  if (options.save) file.emplace(*options.save, "--save");
  std::string player;
  Result result = engine.train(study_of(options), player);
  if (!file || !options.save || result.partial) return result;
  file->write(player);
  file->commit();
  Value strategy;
  strategy.set("kind", "learned");
  strategy.set("file", *options.save);
  Value config;
  config.set("strategies", Value()).set("trained", strategy);
  Section& usage = result.sections.emplace_back("To seat it as \"trained\", put this in a config");
  for (const std::string& line : split(trim(to_toml(config)), '\n')) usage.rows.push_back({line});
  return result;
}

Result merge_command(const CommandOptions& options, Engine& engine) {
  Result result = merge_results(options.inputs, {options.partial, options.alpha}, engine);
  if (!result.study.alpha) note_ignored_flags(options, {"--alpha"}, "only `validate` has tests");
  return result;
}

Result report_command(const CommandOptions& options, Engine& engine) {
  Result result = open_results(options.inputs, {options.partial}, engine);
  if (result.others.empty() || !(asks_for(options, Format::json) || asks_for(options, Format::csv)))
    return result;
  throw InputError(fmt::format(
      "JSON and CSV hold one study, and these are {}; give one at a time, or use --out FILE.html",
      result.others.size() + 1));
}

Result explain_command(const CommandOptions& options, Engine& engine) {
  const Study study = study_of(options);
  return engine.explain(
      study, options.at ? std::optional(parse_fields(*options.at, {"--at"})) : std::nullopt);
}

Result trace_command(const CommandOptions& options, Engine& engine) {
  return engine.trace(study_of(options), options.index, options.dice);
}

Result bench_command(const CommandOptions& options, Engine& engine) {
  return engine.bench(study_of(options));
}

Result list_command(const CommandOptions& options, Engine& /*engine*/) {
  return listing(options.inputs);
}

Result init_command(const CommandOptions& options, Engine& /*engine*/) {
  return {.text = starter_text(options.inputs[0],
                               options.with_secrets ? Starter::with_secrets : Starter::plain)};
}

Result generate_command(const CommandOptions& options, Engine& /*engine*/) {
  const Names names = names_of(generated_texts());
  const auto found = find_name(options.inputs[0], names);
  if (!found) throw InputError(unknown_name("text", options.inputs[0], names));
  if (options.inputs.size() == 1) return {.text = generated_texts()[*found].write()};
  if (names[*found] != "schema")
    throw InputError("only a schema is made for one game; leave the game out");
  return {.text = config_schema(find_game(options.inputs[1]))};
}

std::vector<Command> make_commands() {
  const Names config = {"--games", "--seed", "--metric",  "--show",
                        "--given", "--set",  "--threads", "--scripts"};
  const Names playing = {"--precision", "--kernel", "--checkpoint", "--shard"};
  const Names output = {"--format", "--out"};
  const std::string file =
      "A TOML config, a game's name or Lua file, a roll such as 4d6kh3, or a JSON result to repeat";
  const ListSize one = {1, 1};
  const ListSize many = {1, std::numeric_limits<std::size_t>::max()};
  return {
      {"run", "Simulate games, and give estimates with 95% intervals", "CONFIG", file, one,
       all_of({config, playing, output, {"--each", "--all"}}), simulate_command},
      {"solve",
       "Compute the exact answer, with no simulation",
       "CONFIG",
       file,
       one,
       all_of({config, output, {"--all"}}),
       solve_command,
       {"--games", "--seed"},
       "`solve` plays no games"},
      {"validate", "Test whether simulation and exact answer agree", "CONFIG",
       "One or more TOML configs, games or rolls", many,
       all_of(
           {config, playing, {"--against", "--observed", "--alpha"}, output, {"--each", "--all"}}),
       simulate_command},
      {"compare", "Rank strategies on the same dice", "CONFIG",
       "A TOML config, a game, a JSON result to repeat, or several rolls such as 2d6 d12", many,
       all_of({{"--round-robin", "--until-decided"}, config, playing, output, {"--all"}}),
       simulate_command},
      {"tune", "Search for the rules or settings that give the best result, or the most even game",
       "CONFIG", "A TOML config with a [tune] table, or a JSON result to repeat", one,
       all_of(
           {{"--budget"}, config, {"--precision", "--kernel", "--checkpoint"}, output, {"--all"}}),
       tune_command},
      {"train", "Train a player for a Lua game by self-play, and show its learning curve", "CONFIG",
       "A TOML config, or a game's Lua file", one,
       all_of({{"--save", "--set", "--threads", "--scripts"}, output}), train_command},
      {"merge", "Make one result from the shards of a run", "RESULT", "The shards' JSON results",
       many, all_of({{"--partial", "--alpha", "--threads"}, output, {"--all"}}), merge_command},
      {"report", "Show stored results, with --out FILE.html as a page with charts", "RESULT",
       "JSON results; the shards of a run are added up", many,
       all_of({{"--partial", "--threads"}, output, {"--all"}}), report_command},
      {"explain",
       "Show how a strategy plays and what its mistakes cost",
       "CONFIG",
       file,
       one,
       all_of({{"--at"}, config, output}),
       explain_command,
       {"--games", "--seed"},
       "`explain` plays no games"},
      {"trace",
       "Replay one game in words",
       "CONFIG",
       file,
       one,
       all_of({{"--index", "--dice"}, config, {"--kernel"}, output}),
       trace_command,
       {"--kernel"},
       "every kernel plays the same game"},
      {"bench",
       "Measure how fast a scenario runs here",
       "CONFIG",
       file,
       one,
       all_of({{"--precision", "--kernel"}, config, output}),
       bench_command,
       {"--games"},
       "`bench` plays as many games as it needs to time them"},
      {"list", "Show the games, or one game's rules, strategies and metrics", "GAME",
       "A game, or a Lua file", ListSize{0, 1}, output, list_command},
      {"init", "Print a commented config to start from, or a new game in Lua", "GAME",
       "A game or a Lua file, for a config; a Lua file that does not exist yet, for a game", one,
       Names{"--secrets", "--out"}, init_command},
      {"generate", "Print the man page, the reference, or a file for your shell or your editor",
       "WHAT", "man, reference, bash, zsh, fish, lua, or schema; a game may follow schema",
       ListSize{1, 2}, Names{"--out"}, generate_command},
  };
}

}  // namespace

Study study_of(const CommandOptions& options) {
  std::vector<Study> given;
  if (options.config) {
    given.push_back({.configs = {*options.config}});
  } else if (options.command == "compare") {
    given.push_back(comparison_of(options.inputs));
  } else {
    std::ranges::transform(options.inputs, std::back_inserter(given), read_study);
  }
  Study study = study_for(options.command, std::move(given), options.changes);
  study.shard = options.shard;
  if (options.against) study.against = read_config(*options.against);
  if (options.alpha) study.alpha = options.alpha;
  return study;
}

const std::vector<Command>& commands() {
  static const std::vector<Command> all = make_commands();
  return all;
}

const Command& command_named(const std::string& name) {
  return *std::ranges::find(commands(), name, &Command::name);
}

}  // namespace alea
