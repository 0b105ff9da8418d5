// The memory of one Lua state.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <vector>

namespace alea::lua {

class Heap {
 public:
  static constexpr std::size_t kMostBytes = std::size_t{64} << 20U;

  // A heap that can be rewound is one block, in which nothing is ever freed.
  enum class Kind : std::uint8_t { general, rewindable };

  explicit Heap(Kind kind) : arena_(nullptr, std::free) {
    if (kind == Kind::general) return;
    arena_.reset(static_cast<std::byte*>(std::malloc(kMostBytes)));
    if (!arena_) throw std::bad_alloc();
  }

  // As realloc, but null past the limit. A new size of 0 frees the block.
  void* reallocate(void* block, std::size_t old_size, std::size_t new_size) {
    if (arena_) return bump(block, old_size, new_size);
    const std::size_t others = used_ - old_size;
    if (new_size == 0) {
      std::free(block);
      used_ = others;
      return nullptr;
    }
    void* moved = new_size <= kMostBytes - others ? std::realloc(block, new_size) : nullptr;
    if (moved != nullptr) used_ = others + new_size;
    return moved;
  }

  // Of a rewindable heap, while no Lua is running: rewind() puts every byte back as it was saved.
  void save() { saved_.assign(arena_.get(), arena_.get() + used_); }
  void rewind() {
    std::ranges::copy(saved_, arena_.get());
    used_ = saved_.size();
  }

 private:
  void* bump(void* block, std::size_t old_size, std::size_t new_size) {
    constexpr std::size_t kAlignment = alignof(std::max_align_t);
    if (new_size == 0 || new_size > kMostBytes - used_) return nullptr;
    if (new_size <= old_size) return block;
    const auto padded = [](std::size_t size) {
      return (size + kAlignment - 1) / kAlignment * kAlignment;
    };
    // A list that is being built is mostly the last block, and then grows in place.
    if (block == arena_.get() + used_ - padded(old_size)) used_ -= padded(old_size);
    std::byte* fresh = arena_.get() + used_;
    used_ += padded(new_size);
    if (block != nullptr && block != fresh) std::memcpy(fresh, block, old_size);
    return fresh;
  }

  std::size_t used_ = 0;
  std::unique_ptr<std::byte, void (*)(void*)> arena_;
  std::vector<std::byte> saved_;
};

}  // namespace alea::lua
