// A chart as plain data. The scripts in this folder draw it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "alea/app/render/blocks.hpp"
#include "alea/app/report.hpp"

namespace alea::app {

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

  // Of one metric, or of nothing if it has no value.
  void add(const MetricResult& row, double x, const std::string& name = "", int colour = 0);

  Type type = Type::bars;
  std::string title;
  std::string note;
  std::string across, up;  // what the axes are
  Names labels;            // in place of numbers across
  Names row_labels;        // of a grid
  bool logarithmic = false;
  bool from_zero = false;                          // the values' axis always reaches 0
  std::optional<std::pair<double, double>> range;  // of the values' axis, where some may be cut off
  std::vector<Series> series;
  std::vector<Cell> cells;
};

// Its estimate, or else its exact value.
std::optional<double> value_of(const MetricResult* row);

Blocks chart_block(const Chart& chart);

}  // namespace alea::app
