#include "alea/app/commands/commands.hpp"
#include "alea/app/manual/manual.hpp"

namespace alea::app {

Report generate_command(const Options& options) {
  const Names names = names_of(generated_texts());
  const auto found = find_name(options.inputs[0], names);
  if (!found) throw InputError(unknown_name("text", options.inputs[0], names));
  return {.text = generated_texts()[*found].write()};
}

const std::vector<GeneratedText>& generated_texts() {
  static const std::vector<GeneratedText> all = {{"man", man_page},
                                                 {"bash", bash_completion},
                                                 {"zsh", zsh_completion},
                                                 {"fish", fish_completion},
                                                 {"reference", reference_page}};
  return all;
}

}  // namespace alea::app
