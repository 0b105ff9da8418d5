// Memory for a table of many megabytes that is read at random.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <new>
#include <span>
#include <type_traits>

namespace alea {

// Zeroed, and in huge pages where the system has them: with small pages, nearly every read would
// miss the TLB.
inline std::shared_ptr<void> large_block(std::size_t bytes) {
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(block, bytes, MADV_HUGEPAGE);  // only advice: a refusal costs speed and nothing else
#endif
  return {block, [bytes](void* start) { munmap(start, bytes); }};
}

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
