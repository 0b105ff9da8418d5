// The memory of one Lua state.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace alea::lua {

class Heap {
 public:
  static constexpr std::size_t kMostBytes = std::size_t{64} << 20U;

  // A heap that can be rewound is one block, in which nothing is ever freed.
  enum class Kind : std::uint8_t { general, rewindable };

  explicit Heap(Kind kind);

  // As realloc, but null past the limit. A new size of 0 frees the block.
  void* reallocate(void* block, std::size_t old_size, std::size_t new_size);

  // Of a rewindable heap, while no Lua is running: rewind() puts every byte back as it was saved.
  void save();
  void rewind();

 private:
  void* bump(void* block, std::size_t old_size, std::size_t new_size);

  std::size_t used_ = 0;
  std::unique_ptr<std::byte, void (*)(void*)> arena_;
  std::vector<std::byte> saved_;
};

}  // namespace alea::lua
