#include "alea/model/large_array.hpp"

#include <sys/mman.h>

#include <new>

namespace alea {

std::shared_ptr<void> large_block(std::size_t bytes) {
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(block, bytes, MADV_HUGEPAGE);  // only advice: a refusal costs speed and nothing else
#endif
  return {block, [bytes](void* start) { munmap(start, bytes); }};
}

}  // namespace alea
