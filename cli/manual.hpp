// Texts generated from the program's own tables, so that they stay up to date.
#pragma once

#include <string>
#include <vector>

namespace alea {

struct GeneratedText {
  std::string name;
  std::string (*write)();
};

const std::vector<GeneratedText>& generated_texts();

}  // namespace alea
