// A table in a text file, as people, spreadsheets, R and pandas write one.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/words.hpp"

namespace alea {

struct CsvRow {
  Names cells;
  Place place;

  std::string at(std::optional<std::size_t> column) const {
    return column && *column < cells.size() ? cells[*column] : std::string();
  }
};

// A row is split only when it is asked for, since a log may have millions.
class CsvFile {
 public:
  using IsHeading = std::function<bool(const std::string& cell)>;

  // Title lines may precede the header. `is_heading` recognises the header's cells.
  CsvFile(const std::string& path, const IsHeading& is_heading);
  CsvFile(const CsvFile&) = delete;
  CsvFile& operator=(const CsvFile&) = delete;

  // A column that has no heading has an empty one.
  const CsvRow& header() const { return header_; }

  std::size_t size() const { return lines_.size(); }
  CsvRow row(std::size_t number) const;

 private:
  struct Line {
    std::string_view text;
    int number;
  };

  void split_lines();
  char separator_at(std::size_t line) const;
  bool take_count_header();
  std::optional<std::size_t> find_header(const IsHeading& is_heading) const;
  void take_header(std::size_t line, char separator);
  bool has_row_names() const;

  std::string text_;
  std::vector<Line> lines_;
  char separator_ = ',';
  CsvRow header_;
};

}  // namespace alea
