#include <fmt/format.h>

#include "alea/app/commands/commands.hpp"
#include "alea/app/commands/flags.hpp"
#include "alea/app/game.hpp"
#include "alea/app/manual/manual.hpp"
#include "alea/app/study/config_keys.hpp"

namespace alea::app {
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
alea init duel > duel.toml
alea validate duel.toml \-\-games 1e8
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

}  // namespace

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
  for (const Game& game : games())
    text += roff_item(game.declaration.name, "", game.declaration.summary);
  return text + kManClosing;
}

}  // namespace alea::app
