// A result as blocks of text and tables, which the terminal and the web page each lay out.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/words.hpp"

namespace alea {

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

inline Blocks& operator+=(Blocks& blocks, const Blocks& more) {
  blocks.insert(blocks.end(), more.begin(), more.end());
  return blocks;
}

inline Blocks operator+(Blocks blocks, const Blocks& more) { return blocks += more; }

// Joins the non-empty parts, with gaps between them.
inline Blocks spaced(const std::vector<Blocks>& parts) {
  Blocks whole;
  for (const Blocks& part : parts) {
    if (!whole.empty() && !part.empty()) whole.push_back({Block::Kind::gap});
    whole += part;
  }
  return whole;
}

}  // namespace alea
