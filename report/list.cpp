#include "alea/app/commands/commands.hpp"
#include "alea/app/game.hpp"
#include "alea/app/manual/manual.hpp"

namespace alea::app {

Report list_command(const Options& options) {
  if (options.inputs.empty()) return {.sections = {list_of_games()}};
  return {.sections = sections_on(find_game(options.inputs[0]).declaration)};
}

}  // namespace alea::app
