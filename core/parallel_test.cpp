#include "core/parallel.hpp"

#include <atomic>

#include "testing/catch.hpp"
#include "testing/process.hpp"

namespace alea {
namespace {

TEST_CASE("all the threads asked for work at once, each time there is work") {
  with_threads(5, [] {
    CHECK(current_threads() == 5);
    for (int round = 0; round < 3; ++round) {
      std::atomic<int> arrived = 0;
      in_parallel(5, [&](std::size_t /*task*/) {
        ++arrived;
        testing::wait_until([&] { return arrived == 5; });
      });
      with_threads(2, [] { CHECK(current_threads() == 2); });
    }
  });
}

}  // namespace
}  // namespace alea
