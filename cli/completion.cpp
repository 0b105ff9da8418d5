// Completion for bash, zsh and fish. Where no words are known, a shell offers files.
#include <fmt/format.h>

#include "alea/app/commands/commands.hpp"
#include "alea/app/commands/flags.hpp"
#include "alea/app/game.hpp"
#include "alea/app/manual/manual.hpp"

namespace alea::app {
namespace {

Names words_for_input(const Command& command) {
  if (command.input == "WHAT") return names_of(generated_texts());
  return command.input == "GAME" ? game_names() : Names();
}

Names words_for_flag(const std::string& flag) {
  if (flag == "--format") return format_names();
  return flag == "--kernel" ? sim::kernel_names() : Names();
}

bool takes_a_file(const FlagSpec& spec) {
  const std::string_view value = spec.value;
  return value.starts_with("FILE") || value == "CONFIG";
}

// Without what would end a quoted description in any of the shells.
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

}  // namespace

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

}  // namespace alea::app
