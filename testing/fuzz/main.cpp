// libFuzzer's way in to one of the readers, which the build names.

#include <cstdint>

#include "core/error.hpp"
#include "testing/readers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data,
                                      std::size_t size) {  // NOLINT(misc-use-internal-linkage)
  try {
    alea::testing::ALEA_READER({data, data + size});
    return 0;
  } catch (const alea::InputError&) {
    return 0;
  }
}
