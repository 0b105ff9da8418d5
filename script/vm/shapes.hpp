// One machine's shapes. A shape's slots are in the order of their names, which is the order of
// `pairs` and of a packed state.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "script/vm/strings.hpp"

namespace alea::vm {

inline constexpr int kMostFields = 64;

struct ShapeData : Shape {
  std::vector<TValue> names;                              // that of slot 1 first
  mutable std::array<const ShapeData*, kSymbols> next{};  // by symbol: with that field added
};

inline const ShapeData& shape_of(const Table& table) {
  return *static_cast<const ShapeData*>(table.shape);
}

class ShapePool {
 public:
  const ShapeData& empty() const { return empty_; }

  // The shape with one more field, whose name has a symbol. Null if that would pass a limit.
  const ShapeData* with(const ShapeData& shape, TValue name) {
    const ShapeData*& next = shape.next[string_of(name)->symbol];
    if (next == nullptr) next = make(shape, name);
    return next;
  }

 private:
  const ShapeData* make(const ShapeData& shape, TValue name);

  ShapeData empty_{};
  std::map<std::vector<std::uint16_t>, ShapeData> others_;  // by their symbols
};

}  // namespace alea::vm
