#include "alea/sim/tabulate.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "alea/sim/dice.hpp"

namespace alea::sim {
namespace {

// A game with more endings than this is one whose states go on without limit.
constexpr std::size_t kMostEndings = 1U << 16U;

}  // namespace

std::uint32_t EnumeratedDice::digit(std::uint32_t radix) {
  if (!fits_) return 0;
  if (span_ % radix != 0) throw std::logic_error("a step rolled dice that its draw does not cover");
  span_ /= radix;
  const std::uint32_t digit = rest_ / span_;
  rest_ %= span_;
  return digit;
}

RowBuilder::RowBuilder(std::uint32_t draw_width, std::uint32_t clock)
    : rows_{.draw_width = draw_width, .clock = clock} {
  event({});
}

// Past kMostEvents the number is of no use, and end_row() gives up.
std::uint16_t RowBuilder::event(const Record& record) {
  return static_cast<std::uint16_t>(event_numbers_.place(record, rows_.events));
}

std::uint32_t RowBuilder::ending(const Record& record) {
  return ending_numbers_.place(record, rows_.endings);
}

bool RowBuilder::end_row(std::size_t most_entries) {
  std::uint32_t finest = rows_.draw_width;
  for (const Run& run : row_) finest = std::gcd(finest, run.span);
  const std::uint32_t width = rows_.draw_width / finest;
  if (rows_.moves.size() + width > most_entries || rows_.endings.size() > kMostEndings ||
      rows_.events.size() > kMostEvents)
    return false;
  rows_.widths.push_back(width);
  for (const Run& run : row_) rows_.moves.insert(rows_.moves.end(), run.span / finest, run.move);
  row_.clear();
  return true;
}

}  // namespace alea::sim
