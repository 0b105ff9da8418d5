// A strategy, or one of its decisions, put into words and tables.
#pragma once

#include <string>
#include <variant>
#include <vector>

namespace alea {

using Cell = std::variant<std::string, double>;

struct Section {
  std::string title;
  std::string text;
  std::vector<std::string> columns;
  std::vector<std::vector<Cell>> rows;
};

using Explanation = std::vector<Section>;

}  // namespace alea
