#include "report/text.hpp"

#include <utf8proc.h>

#include <algorithm>

namespace alea {
namespace {

constexpr std::size_t kPageWidth = 100;
constexpr std::size_t kNarrowest = 40;  // text is not wrapped into less than this
constexpr std::size_t kGap = 2;

// In a terminal's columns. A byte that is not UTF-8 takes one.
std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    utf8proc_int32_t letter = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &letter);
    width += size > 0 ? utf8proc_charwidth(letter) : 1;
    text.remove_prefix(size > 0 ? size : 1);
  }
  return width;
}

// Breaks text at spaces; lines after the first start with `indent` spaces.
std::string wrapped(std::string_view text, std::size_t indent) {
  const std::size_t room = std::max(kPageWidth - std::min(indent, kPageWidth), kNarrowest);
  std::string lines;
  std::size_t used = 0;
  for (const std::string& word : split(text, ' ')) {
    if (used > 0 && used + 1 + width_of(word) > room) {
      lines += "\n" + std::string(indent, ' ');
      used = 0;
    } else if (used > 0) {
      lines += ' ';
      ++used;
    }
    lines += word;
    used += width_of(word);
  }
  return lines;
}

// Rows with their columns aligned. A row of one cell spans them all, and a long last cell wraps.
std::string aligned(const std::vector<Names>& rows) {
  std::vector<std::size_t> widths;
  for (const Names& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size() && row.size() > 1; ++i) {
      widths[i] = std::max(widths[i], width_of(printable(row[i])));
    }
  }
  std::string text;
  for (const Names& row : rows) {
    std::string line;
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      const std::string cell = printable(row[i]);
      line += cell + std::string(widths[i] + kGap - width_of(cell), ' ');
    }
    if (row.size() == 1) line = printable(row[0]);
    if (row.size() > 1) line += wrapped(printable(row.back()), width_of(line));
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace

std::string plain_text(const Blocks& blocks) {
  using Kind = Block::Kind;
  std::string text;
  for (const Block& block : blocks) {
    if (block.kind == Kind::chart || block.kind == Kind::code) continue;
    if (block.kind == Kind::table || block.kind == Kind::lines) {
      text += aligned(block.rows);
      continue;
    }
    const std::size_t indent = block.kind == Kind::indented_text ? 2 : 0;
    text.append(indent, ' ').append(wrapped(printable(block.text), indent)).push_back('\n');
  }
  return text;
}

}  // namespace alea
