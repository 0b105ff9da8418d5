#pragma once

#include <string>

#include "core/words.hpp"

namespace alea {

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
inline std::string text_cell(const std::string& text) {
  std::string cell = printable(text);
  if (trim(cell).find_first_of("=+-@") == 0) cell.insert(0, "'");
  if (cell.find_first_of(",\";") == std::string::npos) return cell;
  return '"' + join(split(cell, '"'), "\"\"") + '"';
}

}  // namespace alea
