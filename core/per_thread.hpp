#pragma once

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <array>
#include <atomic>
#include <cstdint>

namespace alea {

// A T for each thread that asks. oneTBB's own look-up takes longer than a compiled script's call,
// so each thread remembers its last few.
template <class T>
class PerThread {
 public:
  T& local() {
    struct Recent {
      std::uint64_t id = 0;
      T* own = nullptr;
    };
    thread_local std::array<Recent, 16> recent;
    Recent& known = recent[id_ % recent.size()];
    if (known.id != id_) known = {id_, &all_.local()};
    return *known.own;
  }

 private:
  static inline std::atomic<std::uint64_t> last_id = 0;

  std::uint64_t id_ = ++last_id;
  tbb::enumerable_thread_specific<T> all_;
};

}  // namespace alea
