// To be included before Highway, where code is compiled for every instruction set.
#pragma once

// Vectors of no fixed size cannot be put in an array, and the older x86 sets add little.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
