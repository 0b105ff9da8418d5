// The bytes are the number of tables, the value, and then the contents of each table in the order
// in which the tables were first met. A table's contents are its items under 1, 2, 3, ... and then
// its other keys and values, sorted. What that leaves out follows, each with the contents of any
// new tables: changed constants, and then the entries whose keys are tables.
#pragma once

#include <cstddef>
#include <cstdint>

namespace alea::packed {

inline constexpr std::size_t kLargestState = 30'000;

using Length = std::uint16_t;
using NameNumber = std::uint8_t;
using Number = std::uint32_t;  // of a table or a constant

struct Sizes {
  Length items = 0;
  Length others = 0;
};

enum Tag : std::uint8_t {
  kNil,
  kFalse,
  kTrue,
  kWhole,            // then 8 bytes
  kReal,             // then 8 bytes
  kWholeReal,        // then the integer that it equals
  kText,             // then a Length and the letters
  kName,             // then its NameNumber among the words of the game's text
  kNewTable,         // then its Sizes
  kKnownTable,       // then its Number among the tables met
  kConstant,         // then its Number
  kChangedConstant,  // then its Number and its Sizes
  kEntry,            // then a table, a key and a value
  kSmallWholes,      // and above: 0, 1, 2, ...
};

}  // namespace alea::packed
