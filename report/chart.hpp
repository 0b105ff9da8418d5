// A chart as plain data. The scripts in page/ draw it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/result/result.hpp"
#include "report/blocks.hpp"

namespace alea {

struct Chart {
  enum class Type : std::uint8_t { bars, lines, forest, grid, board };

  struct Point {
    double x;  // with labels, a position among them
    double y;
    std::optional<double> low, high;
    std::string text;  // what hovering shows
  };

  struct Series {
    std::string name;
    bool exact = false;
    int colour = 0;
    std::vector<Point> points;
  };

  struct Cell {
    int column, row;  // from the top left
    std::string name;
    std::optional<double> value;
    std::string text;
    std::string stripe;  // a colour's name
  };

  // Adds the row's estimate and its exact value, whichever it has.
  void add(const MetricResult& row, double x, const std::string& name = "", int colour = 0);

  Type type = Type::bars;
  std::string title;
  std::string note;
  std::string across, up;  // the axes' titles
  Names labels;            // categories for the x axis, instead of numbers
  Names row_labels;        // of a grid
  bool logarithmic = false;
  bool from_zero = false;                          // the value axis includes 0
  std::optional<std::pair<double, double>> range;  // of the value axis; it may cut points off
  std::vector<Series> series;
  std::vector<Cell> cells;
};

// The row's estimate, or else its exact value.
std::optional<double> value_of(const MetricResult* row);

Blocks chart_block(const Chart& chart);

// Which charts a result gets follows from the shapes of its metrics, and never from its game.

// The headline's convergence, and a chart for each family of metrics.
Blocks scenario_charts(const Summary& summary);
Blocks sweep_charts(std::span<const Summary> summaries);
Blocks section_chart(const Section& section);

}  // namespace alea
