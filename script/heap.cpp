#include "alea/model/lua/heap.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

namespace alea::lua {

Heap::Heap(Kind kind) : arena_(nullptr, std::free) {
  if (kind == Kind::general) return;
  arena_.reset(static_cast<std::byte*>(std::malloc(kMostBytes)));
  if (!arena_) throw std::bad_alloc();
}

void* Heap::reallocate(void* block, std::size_t old_size, std::size_t new_size) {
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

void* Heap::bump(void* block, std::size_t old_size, std::size_t new_size) {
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

void Heap::save() { saved_.assign(arena_.get(), arena_.get() + used_); }

void Heap::rewind() {
  std::ranges::copy(saved_, arena_.get());
  used_ = saved_.size();
}

}  // namespace alea::lua
