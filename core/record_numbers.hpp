#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "alea/model/measures.hpp"

namespace alea {

// Keeps a list in which each distinct record stands once.
class RecordNumbers {
 public:
  RecordNumbers() = default;
  // For a list that starts with this record.
  explicit RecordNumbers(const Record& first) : numbers_{{first, 0}} {}

  // Its place in the list, to which it is added if it is new.
  std::uint32_t place(const Record& record, std::vector<Record>& list) {
    const auto [found, is_new] = numbers_.try_emplace(record, list.size());
    if (is_new) list.push_back(record);
    return found->second;
  }

 private:
  std::map<Record, std::uint32_t> numbers_;
};

}  // namespace alea
