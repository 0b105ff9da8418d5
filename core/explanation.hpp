// A strategy, or one of its decisions, put into words and tables.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace alea {

using Cell = std::variant<std::string, double>;

// A picture of a section's table, for a page.
struct Plot {
  enum class Kind : std::uint8_t {
    curve,    // of y by x
    changes,  // a y for each row
    mix,      // y is the chance of the option in `column`, in the situation in `row`
  };
  static std::vector<std::string> kind_names() { return {"curve", "changes", "mix"}; }

  struct Point {
    std::string row, column;
    double x = 0;
    double y = 0;
    double error = 0;  // half of a 95% interval
  };

  Kind kind;
  std::string title;
  std::string across, up;  // what x and y are
  std::vector<Point> points;
};

struct Section {
  std::string title;
  std::string text;
  std::vector<std::string> columns;
  std::vector<std::vector<Cell>> rows;
  std::optional<Plot> plot;
};

using Explanation = std::vector<Section>;

}  // namespace alea
