// A report as blocks of words and tables, which the terminal and the web page each lay out.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "alea/model/words.hpp"

namespace alea::app {

struct Block {
  enum class Kind : std::uint8_t {
    good_news,
    bad_news,
    headline,
    heading,
    text,
    indented_text,
    table,  // its first row is the header; a row of one cell spans the others
    lines,  // a table with no header
    gap,
    chart,  // as JSON; only a web page shows these two
    code,
  };

  Kind kind;
  std::string text;
  std::vector<Names> rows;
};

using Blocks = std::vector<Block>;

inline Blocks paragraph(std::string text, Block::Kind kind = Block::Kind::text) {
  return {{kind, std::move(text)}};
}

inline Blocks table_of(std::vector<Names> rows) {
  return {{Block::Kind::table, "", std::move(rows)}};
}

Blocks& operator+=(Blocks& blocks, const Blocks& more);
inline Blocks operator+(Blocks blocks, const Blocks& more) { return blocks += more; }

// With a gap between the parts that are not empty.
Blocks spaced(const std::vector<Blocks>& parts);

// Made safe for a terminal, wrapped and aligned.
std::string plain_text(const Blocks& blocks);

}  // namespace alea::app
