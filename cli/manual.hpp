// Texts that are written from the program's own tables, so that they cannot fall behind it.
#pragma once

#include <string>
#include <vector>

#include "alea/model/declaration.hpp"
#include "alea/model/explanation.hpp"

namespace alea::app {

std::string man_page();
std::string bash_completion();
std::string zsh_completion();
std::string fish_completion();
// In Markdown.
std::string reference_page();

struct GeneratedText {
  std::string name;
  std::string (*write)();
};

const std::vector<GeneratedText>& generated_texts();

// What `list` shows, and the reference.
Section list_of_games();
Explanation sections_on(const Declaration& game);

}  // namespace alea::app
