#include "io/counts/csv_file.hpp"

#include <boost/tokenizer.hpp>

#include <algorithm>

#include "core/numbers.hpp"
#include "core/text_file.hpp"

namespace alea {
namespace {

constexpr std::size_t kLargestLog = std::size_t{256} << 20U;
constexpr std::size_t kLinesSearched = 1000;

Names cells_of(std::string_view text, char separator) {
  const boost::escaped_list_separator<char> format("", std::string(1, separator), "\"");
  const std::string line(text);
  Names cells;
  for (const std::string& cell : boost::tokenizer(line, format)) cells.emplace_back(trim(cell));
  if (separator == ' ') std::erase(cells, "");
  return cells;
}

// A spreadsheet's #N/A or #REF! is a cell, not a comment.
bool is_comment(std::string_view line) {
  const std::string_view first_word = trim(line).substr(0, trim(line).find_first_of(" ,;\t"));
  return first_word.starts_with('#') && first_word.find_first_of("/!?") == std::string_view::npos;
}

// False for a blank row, a comment, a Markdown fence or Excel's "sep=;". A lone # may head the row
// numbers.
bool may_be_a_row(std::string_view line) {
  if (line.find_first_not_of(" \t\r,;\"") == std::string_view::npos) return false;
  if (line.starts_with("```") || line.starts_with("sep=")) return false;
  return !is_comment(line) || (line.starts_with('#') && line.find_first_of(",;\t") == 1);
}

std::optional<char> punctuation_in(std::string_view line) {
  for (const char candidate : {'\t', ';', ','}) {
    if (cells_of(line, candidate).size() > 1) return candidate;
  }
  return std::nullopt;
}

// pandas gives the heading 0 to a column that has no name.
std::ptrdiff_t numbers_in(Names cells) {
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  if (cells.size() > 1 && cells.back() == "0") cells.pop_back();
  return std::ranges::count_if(cells,
                               [](const auto& cell) { return parse_real(cell).has_value(); });
}

}  // namespace

CsvFile::CsvFile(const std::string& path, const IsHeading& is_heading)
    : text_(read_text_file(path, {"--observed"}, kLargestInput, kLargestLog)),
      header_{.place = {path, 1, 1}} {
  split_lines();
  if (!take_count_header()) {
    if (const auto line = find_header(is_heading)) take_header(*line, separator_at(*line));
  }
  std::erase_if(lines_, [](const Line& line) { return is_comment(line.text); });
  if (lines_.empty()) return;
  if (header_.cells.empty()) {
    separator_ = separator_at(0);
    header_.cells.resize(cells_of(lines_[0].text, separator_).size());
    header_.place.line = lines_[0].number;
  }
  if (header_.cells.size() == 1 && lines_[0].text.starts_with('"')) separator_ = separator_at(0);
  if (has_row_names()) header_.cells.insert(header_.cells.begin(), "");
}

void CsvFile::split_lines() {
  int number = 0;
  for (std::string_view rest = text_; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    ++number;
    if (may_be_a_row(line)) lines_.push_back({line, number});
  }
}

// Spaces separate the cells only if they do in the next line too.
char CsvFile::separator_at(std::size_t line) const {
  if (const auto separator = punctuation_in(lines_[line].text)) return *separator;
  const auto is_spaced = [&](std::size_t each) {
    const std::string_view text = lines_[std::min(each, lines_.size() - 1)].text;
    return !punctuation_in(text) && cells_of(text, ' ').size() > 1;
  };
  return is_spaced(line) && is_spaced(line + 1) ? ' ' : ',';
}

// A line with the cell `count` is the header, whatever stands above it.
bool CsvFile::take_count_header() {
  for (std::size_t line = 0; line < std::min(lines_.size(), kLinesSearched); ++line) {
    for (const char separator : {',', ';', '\t'}) {
      const Names cells = cells_of(lines_[line].text, separator);
      if (cells.size() < 2 || !find_name("count", cells)) continue;
      take_header(line, separator);
      return true;
    }
  }
  return false;
}

// The last line of words before the numbers start, preferring one with a known heading.
std::optional<std::size_t> CsvFile::find_header(const IsHeading& is_heading) const {
  std::vector<std::size_t> known;
  std::optional<std::size_t> of_words;
  bool has_numbers = false;
  for (std::size_t line = 0; line < std::min(lines_.size(), kLinesSearched); ++line) {
    Names cells = cells_of(lines_[line].text, separator_at(line));
    const std::ptrdiff_t numbers = numbers_in(cells);
    has_numbers |= numbers > 0;
    if (numbers == 0) {
      of_words = line;
      if (std::ranges::any_of(cells, is_heading)) known.push_back(line);
      continue;
    }
    if (!known.empty()) return known.back();
    std::erase(cells, "");
    if (parse_real(cells[0])) return of_words;
  }
  if (!known.empty()) return known.front();
  return has_numbers || !of_words ? of_words : 0;
}

void CsvFile::take_header(std::size_t line, char separator) {
  separator_ = separator;
  header_.cells = cells_of(lines_[line].text, separator);
  header_.place.line = lines_[line].number;
  lines_.erase(lines_.begin(), lines_.begin() + static_cast<std::ptrdiff_t>(line) + 1);
}

// R's write.table starts each row with its name, and gives that column no heading. An extra cell
// after a comma is more often the rest of a number like 1,000.
bool CsvFile::has_row_names() const {
  for (std::size_t line = 0; line < std::min(lines_.size(), kLinesSearched); ++line) {
    const Names cells = cells_of(lines_[line].text, separator_);
    if (cells.size() != header_.cells.size() + 1 || cells.back().empty()) return false;
    const bool quoted = lines_[line].text.starts_with('"');
    const bool numbered = cells[0] == std::to_string(line + 1);
    if (separator_ == ',' ? !(quoted && numbered) : !(quoted || numbered)) return false;
  }
  return true;
}

CsvRow CsvFile::row(std::size_t number) const {
  const Line& line = lines_[number];
  CsvRow row = {cells_of(line.text, separator_), {header_.place.source, line.number, 1}};
  for (std::size_t extra = header_.cells.size(); extra < row.cells.size(); ++extra) {
    if (row.cells[extra].empty()) continue;
    throw InputError(row.place,
                     "this row has more cells than the header; write a count without "
                     "commas, or put it in quotes");
  }
  return row;
}

}  // namespace alea
