// A config's [tune] table: the keys to search, and the values that each may take.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/value.hpp"

namespace alea {

inline constexpr std::size_t kMostTunedKeys = 32;

// The values of one key, numbered from 0. A range of real numbers has a thousand or more.
class Dimension {
 public:
  // `present` is what the config has for the key, if anything.
  Dimension(const Value& entry, const Value* present);

  const std::string& key() const { return key_; }
  const Place& place() const { return place_; }
  std::int64_t size() const { return size_; }
  Value value(std::int64_t position) const;

  // Whether its values are numbers in order, so that neighbours are alike.
  bool is_ordered() const { return is_ordered_; }
  // Where a search begins: at `start`, or else at the config's own value, or else in the middle.
  std::int64_t start() const { return start_; }
  // The entry that gives this dimension again, whatever the config has for its key.
  Value resolved() const;

 private:
  void read_range(const Value& table);
  std::optional<std::int64_t> position_of(const Value& value) const;

  std::string key_;
  Place place_;
  Value table_;
  Value::List listed_;  // empty for a range
  bool is_whole_ = false;
  double from_ = 0;
  double to_ = 0;
  double step_ = 1;
  std::int64_t size_ = 0;
  bool is_ordered_ = true;
  std::int64_t start_ = 0;
};

// A position in each dimension.
using SearchPoint = std::vector<std::int64_t>;

class SearchSpace {
 public:
  // Checks the values at the ends of each range, and all those of each list.
  explicit SearchSpace(Value config);

  const std::vector<Dimension>& dimensions() const { return dimensions_; }
  double points() const;
  SearchPoint start() const;

  // The tuned keys, and their values at the point.
  Value values(const SearchPoint& point) const;
  Value config(const SearchPoint& point) const;
  // The config that plays the point under `run`, and repeats the search under `tune`.
  Value resolved(const SearchPoint& point) const;

 private:
  void check_values() const;

  Value config_;
  std::vector<Dimension> dimensions_;
};

}  // namespace alea
