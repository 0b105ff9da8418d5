#include "script/vm/shapes.hpp"

#include <algorithm>

namespace alea::vm {

const ShapeData* ShapePool::make(const ShapeData& shape, TValue name) {
  constexpr std::size_t kMostShapes = 1024;  // 5 MB
  if (shape.names.size() == kMostFields || others_.size() == kMostShapes) return nullptr;

  std::vector<TValue> names = shape.names;
  names.insert(std::ranges::upper_bound(names, text_of(name), {}, text_of), name);
  std::vector<std::uint16_t> symbols;
  symbols.reserve(names.size());
  for (const TValue each : names) symbols.push_back(string_of(each)->symbol);

  ShapeData& larger = others_[symbols];
  larger.names = std::move(names);
  for (std::size_t i = 0; i < symbols.size(); ++i)
    larger.slot_of[symbols[i]] = static_cast<std::uint16_t>(i + 1);
  return &larger;
}

}  // namespace alea::vm
