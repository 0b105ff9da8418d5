#include "alea/app/commands/commands.hpp"
#include "alea/app/manual/manual.hpp"

namespace alea::app {

Report generate_command(const Options& options) {
  const Names names = names_of(generated_texts());
  const auto found = find_name(options.inputs[0], names);
  if (!found) throw InputError(unknown_name("text", options.inputs[0], names));
  return {.text = generated_texts()[*found].write()};
}

}  // namespace alea::app
