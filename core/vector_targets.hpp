// To be included before Highway, where code is compiled for every instruction set.
#pragma once

// Only these. Vectors of no fixed size, as in SVE, cannot be put in an array, and the many other
// sets that Highway knows add little but time to the build.
#define HWY_DISABLED_TARGETS \
  (~(HWY_SCALAR | HWY_EMU128 | HWY_SSE4 | HWY_AVX2 | HWY_AVX3 | HWY_NEON))
