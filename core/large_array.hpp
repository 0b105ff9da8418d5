// Memory for a table of many megabytes that is read at random.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace alea {

// Zeroed, and in huge pages where the system has them: with small ones, nearly every read would
// first have to look up its page.
std::shared_ptr<void> large_block(std::size_t bytes);

// Copies share their items.
template <class Item>
  requires std::is_integral_v<Item>
class LargeArray {
 public:
  explicit LargeArray(std::size_t size) : size_(size), block_(large_block(size * sizeof(Item))) {}

  Item* data() const { return static_cast<Item*>(block_.get()); }
  std::span<Item> items() const { return {data(), size_}; }

 private:
  std::size_t size_;
  std::shared_ptr<void> block_;
};

}  // namespace alea
