#include "testing/explanations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "io/fields.hpp"
#include "testing/helpers.hpp"

namespace alea::testing {

Section options_at(const std::string& game, const Names& settings, const std::string& at) {
  return scenario_of(game, settings).advise(parse_fields(at, {"--at"})).at(0);
}

Section section_on(const std::string& words, const Explanation& sections) {
  for (const Section& section : sections) {
    if (section.title.find(words) != std::string::npos) return section;
  }
  throw std::logic_error("no section on " + words);
}

Names lines_of(const Section& section) {
  Names lines;
  for (const std::vector<Cell>& row : section.rows) {
    Names cells;
    for (const Cell& cell : row) {
      const auto* number = std::get_if<double>(&cell);
      cells.push_back(number != nullptr ? fmt::format("{:g}", *number)
                                        : std::get<std::string>(cell));
    }
    lines.push_back(join(cells, " | "));
  }
  return lines;
}

std::size_t column_of(const Section& section, const std::string& name) {
  return std::ranges::find(section.columns, name) - section.columns.begin();
}

Cell cell_of(const Section& section, const std::string& option, const std::string& column) {
  for (const std::vector<Cell>& row : section.rows) {
    if (row[0] == Cell(option)) return row.at(column_of(section, column));
  }
  throw std::logic_error("no row for " + option);
}

double number_of(const Section& section, const std::string& option, const std::string& column) {
  return std::get<double>(cell_of(section, option, column));
}

double top_of(const Section& section, const std::string& column) {
  return std::get<double>(section.rows.at(0).at(column_of(section, column)));
}

double as_played(const Section& section, const std::string& column) {
  const auto plays = std::ranges::find_if(
      section.columns, [](const std::string& name) { return name.ends_with(" plays it"); });
  double mean = 0;
  for (const std::vector<Cell>& row : section.rows) {
    const auto& often = std::get<std::string>(row.at(plays - section.columns.begin()));
    if (often.empty()) continue;
    mean += (often == "yes" ? 1 : std::stod(often) / 100) *
            std::get<double>(row.at(column_of(section, column)));
  }
  return mean;
}

Section losses_of(const std::string& game, const Names& settings, int seat) {
  Explanation sections = scenario_of(game, settings).explain();
  std::erase_if(sections,
                [](const Section& section) { return !section.title.starts_with("What "); });
  return sections.at(seat);
}

double whole_cost(const Section& losses) {
  double cost = 0;
  for (const std::vector<Cell>& row : losses.rows) cost += std::get<double>(row.back());
  return cost;
}

double over_first_rolls(const std::function<double(int, int)>& value) {
  double sum = 0;
  for (int a = 1; a <= 3; ++a) {
    for (int b = 1; b <= 3; ++b) sum += value(a, b);
  }
  return sum / 9;
}

}  // namespace alea::testing
