#include "cli/manual.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "engine/study/config_keys.hpp"
#include "games/games.hpp"
#include "report/reference.hpp"
#include "report/schema.hpp"

namespace alea {
namespace {

// A bare hyphen would be set as a dash that cannot be pasted.
std::string roff(const std::string& text) { return "\\&" + join(split(text, '-'), "\\-"); }

std::string roff_item(const std::string& name, const std::string& argument,
                      const std::string& text) {
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(name), roff(argument), roff(text));
}

std::string roff_commands() {
  std::string text = ".SH COMMANDS\n";
  for (const Command& command : commands()) {
    text += roff_item(command.name, command.input + (command.inputs.most > 1 ? "..." : ""),
                      fmt::format("{}. {}: {}.", command.help, command.input, command.input_help));
    if (!command.flags.empty())
      text += fmt::format(".br\n{}\n", roff("Flags: " + join(command.flags)));
  }
  return text;
}

constexpr const char* kManClosing = R"(.SH EXAMPLES
.EX
alea init {0} > {0}.toml
alea validate {0}.toml \-\-games 1e8
alea init mine.lua > mine.lua
alea explain mine.lua
.EE
.SH EXIT STATUS
0 when done; 1 when simulation and exact values disagree; 2 for bad input; 3 for any other failure;
128 plus the signal when interrupted.
.SH FILES
Under the prefix that alea is installed in,
.I share/alea
has the manual, and studies to run.
)";

std::string man_page() {
  std::string text = fmt::format(
      ".TH ALEA 1 \"\" \"alea {}\" \"User Commands\"\n.nh\n.ad l\n.SH NAME\nalea \\- {}\n"
      ".SH SYNOPSIS\n.B alea\n.I COMMAND INPUT\n.RI [ FLAGS ]\n",
      ALEA_VERSION, kAbout);
  text += roff_commands() + ".SH FLAGS\n";
  for (const auto& [flag, spec] : flag_specs())
    text += roff_item(flag, spec.value != nullptr ? spec.value : "", spec.help);
  text += ".SH CONFIG KEYS\n";
  for (const Parameter& key : config_keys()) text += roff_item(key.name, "", key.help);
  text += ".SH GAMES\n";
  for (const GameType& game : all_games())
    text += roff_item(game.declaration.name, "", game.declaration.summary);
  return text + fmt::format(kManClosing, game_names()[0]);
}

// Where completion knows no words, a shell offers files.
Names words_for_input(const Command& command) {
  if (command.input == "WHAT") return names_of(generated_texts());
  return command.input == "GAME" ? game_names() : Names();
}

Names words_for_flag(const std::string& flag) {
  if (flag == "--format") return format_names();
  if (flag == "--scripts") return scripts_names();
  return flag == "--kernel" ? sim::kernel_names() : Names();
}

bool takes_a_file(const FlagSpec& spec) {
  const std::string_view value = spec.value;
  return value.starts_with("FILE") || value == "CONFIG";
}

// Removes the characters that would end a quoted description in any of the shells.
std::string plain_help(std::string help) {
  std::erase_if(help, [](char letter) {
    return std::string_view("'`[]\\").find(letter) != std::string_view::npos;
  });
  return help;
}

std::string zsh_flag(const std::string& flag) {
  const FlagSpec& spec = flag_specs().at(flag);
  std::string text = fmt::format("*{}[{}]", flag, plain_help(spec.help));
  if (spec.value == nullptr) return "'" + text + "'";
  const Names words = words_for_flag(flag);
  std::string action = takes_a_file(spec) ? "_files" : " ";
  if (!words.empty()) action = "(" + join(words, " ") + ")";
  return fmt::format("'{}:{}:{}'", text, spec.value, action);
}

std::string bash_completion() {
  std::string by_command;
  for (const Command& command : commands()) {
    by_command += fmt::format("    {}) flags='{}' words='{}' ;;\n", command.name,
                              join(command.flags, " "), join(words_for_input(command), " "));
  }
  std::string by_flag;
  for (const auto& [flag, spec] : flag_specs()) {
    const Names words = words_for_flag(flag);
    if (!words.empty()) by_flag += fmt::format("    {}) words='{}' ;;\n", flag, join(words, " "));
  }
  return fmt::format(R"(_alea() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} flags='--version' words=''
  case ${{COMP_WORDS[1]}} in
{}  esac
  case ${{COMP_WORDS[COMP_CWORD - 1]}} in
{}  esac
  ((COMP_CWORD > 1)) || words='{}'
  [[ $typed != -* ]] || words="$flags --help"
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}}
complete -o default -F _alea alea
)",
                     by_command, by_flag, join(names_of(commands()), " "));
}

std::string zsh_completion() {
  std::string described;
  std::string by_command;
  for (const Command& command : commands()) {
    described += fmt::format("  '{}:{}'\n", command.name, plain_help(command.help));
    const Names words = words_for_input(command);
    Names specs = {fmt::format("'*:{}:{}'", command.input,
                               words.empty() ? "_files" : "(" + join(words, " ") + ")")};
    for (const std::string& flag : command.flags) specs.push_back(zsh_flag(flag));
    by_command += fmt::format("  {}) _arguments {} ;;\n", command.name, join(specs, " \\\n    "));
  }
  return fmt::format(R"(#compdef alea
local -a all=(
{})
if ((CURRENT == 2)); then
  _describe command all
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     described, by_command);
}

std::string fish_completion() {
  std::string text;
  for (const Command& command : commands()) {
    text += fmt::format("complete -c alea -n __fish_use_subcommand -f -a {} -d '{}'\n",
                        command.name, plain_help(command.help));
    const std::string start =
        fmt::format("complete -c alea -n '__fish_seen_subcommand_from {}'", command.name);
    if (const Names words = words_for_input(command); !words.empty())
      text += fmt::format("{} -a '{}'\n", start, join(words, " "));
    for (const std::string& flag : command.flags) {
      const FlagSpec& spec = flag_specs().at(flag);
      text += fmt::format("{} -l {} -d '{}'", start, flag.substr(2), plain_help(spec.help));
      if (spec.value != nullptr)
        text += takes_a_file(spec) ? " -r"
                                   : fmt::format(" -x -a '{}'", join(words_for_flag(flag), " "));
      text += '\n';
    }
  }
  return text;
}

}  // namespace

const std::vector<GeneratedText>& generated_texts() {
  static const std::vector<GeneratedText> all = {
      {"man", man_page},         {"bash", bash_completion},     {"zsh", zsh_completion},
      {"fish", fish_completion}, {"reference", reference_page}, {"lua", lua_annotations},
      {"schema", config_schema}};
  return all;
}

}  // namespace alea
