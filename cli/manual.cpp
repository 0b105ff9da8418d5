#include "alea/app/manual/manual.hpp"

namespace alea::app {

const std::vector<GeneratedText>& generated_texts() {
  static const std::vector<GeneratedText> all = {{"man", man_page},
                                                 {"bash", bash_completion},
                                                 {"zsh", zsh_completion},
                                                 {"fish", fish_completion},
                                                 {"reference", reference_page}};
  return all;
}

}  // namespace alea::app
