#include "cli/options.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "core/parallel.hpp"
#include "core/parameter.hpp"
#include "core/tally.hpp"
#include "engine/study/config_keys.hpp"
#include "games/games.hpp"
#include "notation/notation.hpp"

namespace alea {
namespace {

// CLI11 reads -1 as 2^64-1 and 010 as 8, and refuses 1e9. So it only collects text, which is then
// checked as a config's values are.
void add_command(CLI::App& program, const Command& command) {
  CLI::App* sub = program.add_subcommand(command.name, command.help)->allow_extras();
  sub->footer("");
  sub->add_option(command.input, command.input_help)
      ->expected(0, -1)
      ->allow_extra_args()
      ->type_name("");
  for (const std::string& flag : command.flags) {
    const FlagSpec& spec = flag_specs().at(flag);
    if (spec.value == nullptr) {
      sub->add_flag(flag)->description(spec.help);
    } else {
      sub->add_option(flag)
          ->description(spec.help)
          ->type_name(spec.value)
          ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }
  }
}

// The flags of the command that was given.
class GivenFlags {
 public:
  explicit GivenFlags(const CLI::App& command) : command_(command) {}

  Names all(const std::string& flag) const {
    const CLI::Option* option = command_.get_option_no_throw(flag);
    return option != nullptr ? option->results() : Names();
  }

  Names distinct(const std::string& flag) const {
    Names values;
    for (const std::string& value : all(flag)) {
      if (std::ranges::find(values, value) == values.end()) values.push_back(value);
    }
    return values;
  }

  // The last one given wins, so that a script can override its own defaults.
  std::optional<std::string> text(const std::string& flag) const {
    const Names values = all(flag);
    return values.empty() ? std::nullopt : std::optional(values.back());
  }

  // Refuses two different values, where ignoring the first would lose a file or an answer.
  std::optional<std::string> only(const std::string& flag, const char* remedy) const {
    const Names values = distinct(flag);
    if (values.size() < 2) return text(flag);
    throw InputError({flag}, fmt::format("this is given as both {} and {}; {}",
                                         in_quotes(values[0]), in_quotes(values[1]), remedy));
  }

  // A switch may be given a value, as in --all=false.
  std::optional<bool> is_on(const std::string& flag) const {
    const auto typed = text(flag);
    if (!typed) return std::nullopt;
    if (find_name(*typed, {"true", "t", "yes", "y", "on", "1"})) return true;
    if (find_name(*typed, {"false", "f", "no", "n", "off", "0"})) return false;
    throw InputError({flag}, fmt::format("this takes no value, or else true or false; found {}",
                                         in_quotes(*typed)));
  }

  template <class T>
  std::optional<T> checked(const Parameter& flag) const {
    const auto typed = text(flag.name);
    return typed ? std::optional(std::get<T>(check(flag, *typed).data)) : std::nullopt;
  }

  template <class Enum>
  std::optional<Enum> one_of(const std::string& flag, const Names& names) const {
    const auto word = checked<std::string>({.name = flag, .type = Word{}, .words = names});
    if (!word) return std::nullopt;
    return static_cast<Enum>(std::ranges::find(names, *word) - names.begin());
  }

 private:
  const CLI::App& command_;
};

std::vector<int> parse_faces(std::string text) {
  std::ranges::replace_if(text, [](char c) { return c == ' ' || c == '[' || c == ']'; }, ',');
  std::vector<int> faces;
  for (const std::string& face : split(text, ',')) {
    if (face.empty()) continue;
    const Value checked = check({.name = "--dice", .type = Whole{1, notation::kMostSides}}, face);
    faces.push_back(static_cast<int>(std::get<std::int64_t>(checked.data)));
  }
  return faces;
}

CommandOptions read_options(const CLI::App& parsed, const Command& command) {
  constexpr const char* kOneAtATime = "run `validate` once for each";
  const GivenFlags given(parsed);
  CommandOptions options = {
      .command = command.name,
      .inputs = given.all(command.input),
      .changes = {.settings = given.all("--set"), .shown = given.distinct("--show")},
      .format = given.one_of<Format>("--format", format_names()),
      .out = given.distinct("--out"),
      .all_rows = given.is_on("--all").value_or(false),
      .files = {.checkpoint = given.only("--checkpoint", "give one; it can be copied at any time"),
                .each = given.only("--each", "give one, and copy the file afterwards")},
      .partial = given.is_on("--partial").value_or(false),
      .against = given.only("--against", kOneAtATime),
      .observed = given.only("--observed", kOneAtATime),
      .with_secrets = given.is_on("--secrets").value_or(false),
      .save = given.only("--save", "give one, and copy the file afterwards"),
      .at = given.only(
          "--at",
          "give all the fields of one situation together, as in --at 'dice=[4,4] rolls_left=1'"),
      .index = given.checked<std::int64_t>({"--index", Whole{0, kMostGames - 1}})};
  for (const std::string& flag : command.flags) {
    if (given.text(flag)) options.flags.push_back(flag);
  }
  for (const char* flag : {"--games", "--seed", "--metric", "--given", "--precision", "--budget"}) {
    if (const auto text = given.text(flag)) options.changes.keys[flag] = *text;
  }
  for (const char* flag : {"--round-robin", "--until-decided"}) {
    if (const auto on = given.is_on(flag)) options.changes.keys[flag] = *on ? "true" : "false";
  }
  options.threads =
      static_cast<int>(given.checked<std::int64_t>({"--threads", Whole{1, kMostThreads}})
                           .value_or(hardware_threads()));
  if (const auto name = given.text("--kernel"))
    options.kernel = sim::kernel_named(*name, "--kernel");
  options.scripts =
      given.one_of<Scripts>("--scripts", scripts_names()).value_or(Scripts::automatic);
  options.alpha = given.checked<double>({"--alpha", kAlphaRange});
  if (const auto shard = given.text("--shard")) options.shard = parse_shard(*shard, {"--shard"});
  if (const auto faces = given.text("--dice")) options.dice = parse_faces(*faces);
  return options;
}

// Names are compared without their dashes, which would make any two flags look alike.
std::string unknown_flag(const std::string& flag, const Command& command) {
  const std::string name = flag.substr(std::min(flag.find_first_not_of('-'), flag.size()));
  Names known;
  for (const std::string& each : command.flags) known.push_back(each.substr(2));
  const bool is_a_key = find_name(name, names_of(config_keys())) && !find_name(name, known);
  const auto meant = is_a_key ? std::nullopt : nearest_name(name, known);
  return fmt::format("unknown flag {}{} Allowed: {}", in_quotes(flag),
                     meant ? fmt::format("; did you mean '--{}'?", *meant) : ".",
                     join(command.flags));
}

void refuse_wrong_arguments(const CLI::App& parsed, const Command& command) {
  const char* how_to_set = find_name("--set", command.flags)
                               ? "\nGive any key of a config with --set, as in --set rules.NAME=3, "
                                 "--set 'compare=[a,b]' or --set 'sweep.rules.NAME=[1,2]'."
                               : "";
  const Names given = GivenFlags(parsed).all(command.input);
  if (!given.empty() && notation::looks_like_notation(given[0]) && given.size() > 1)
    how_to_set = "\nPut a roll that has spaces in quotes, as in '2d6 + 3'.";
  for (const std::string& extra : parsed.remaining()) {
    if (extra == "--") continue;
    if (extra.size() > 1 && notation::looks_like_notation(extra.substr(1)) && extra[1] != '-')
      throw InputError(
          fmt::format("{} looks like a flag; put a roll that starts with a minus in brackets",
                      in_quotes(extra)));
    const std::string flag = extra.substr(0, extra.find('='));
    if (flag_specs().contains(flag)) {
      throw InputError(fmt::format("{} does not apply to `{}`, which takes: {}", flag, command.name,
                                   join(command.flags)));
    }
    throw InputError(unknown_flag(flag, command) + how_to_set);
  }
  const std::size_t inputs = given.size();
  if (inputs < command.inputs.least || inputs > command.inputs.most) {
    throw InputError(fmt::format("`{0}` takes {1} {2}, and was given {3}; see `alea {0} --help`{4}",
                                 command.name, inputs == 0 ? "a" : "one", command.input, inputs,
                                 inputs == 0 ? "" : how_to_set));
  }
}

}  // namespace

CommandLine parse_command_line(const std::vector<std::string>& arguments) {
  CLI::App program(kAbout, "alea");
  program.set_version_flag("--version", "alea " ALEA_VERSION);
  program.require_subcommand(0, 1);
  program.footer(
      fmt::format("To begin: alea init {0} > {0}.toml && alea validate {0}.toml", game_names()[0]));
  for (const Command& command : commands()) add_command(program, command);
  if (arguments.empty() || arguments[0] == "help") return {.text = program.help()};

  const Names names = names_of(commands());
  const auto found = find_name(arguments[0], names);
  if (!found && !arguments[0].starts_with('-')) {
    throw InputError(unknown_name("command", arguments[0], names));
  }
  Names reversed(arguments.rbegin(), arguments.rend());
  if (found) reversed.back() = names[*found];
  try {
    program.parse(reversed);
  } catch (const CLI::CallForHelp&) {
    return {.text = program.help()};
  } catch (const CLI::CallForVersion& version) {
    return {.text = fmt::format("{}\n", version.what())};
  } catch (const CLI::ParseError& error) {
    if (found)
      throw InputError(fmt::format("{}; see `alea {} --help`", error.what(), names[*found]));
  }
  if (!found) throw InputError(fmt::format("start with a command: {}", join_last(names, "or")));

  const Command& command = commands()[*found];
  const CLI::App& parsed = *program.get_subcommand(command.name);
  refuse_wrong_arguments(parsed, command);
  return {.options = read_options(parsed, command)};
}

}  // namespace alea
