#include "alea/app/render/blocks.hpp"

#include "alea/app/render/text.hpp"

namespace alea::app {

Blocks& operator+=(Blocks& blocks, const Blocks& more) {
  blocks.insert(blocks.end(), more.begin(), more.end());
  return blocks;
}

Blocks spaced(const std::vector<Blocks>& parts) {
  Blocks whole;
  for (const Blocks& part : parts) {
    if (!whole.empty() && !part.empty()) whole.push_back({Block::Kind::gap});
    whole += part;
  }
  return whole;
}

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

}  // namespace alea::app
