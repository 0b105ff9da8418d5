// The single tests that a verdict is made of. Each gives a p-value.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/solution.hpp"
#include "core/tally.hpp"
#include "validate/estimate.hpp"

namespace alea::validate {

// The chance with which an error or a gap must show to count as detectable.
inline constexpr double kPower = 0.9;

// The exact binomial test, two-sided.
double test_chance(std::uint64_t hits, std::uint64_t games, double chance);

// Whether every game should give the exact value.
bool is_certain(const Estimate& estimate, std::uint64_t games, const ExactValue& exact);

// A mean or a ratio against its exact value. `resolution` is how finely games record it.
double test_mean(const Estimate& estimate, std::uint64_t games, const ExactValue& exact,
                 double resolution);

// Counts against a whole distribution, with rare outcomes pooled. Nothing when fewer than three
// cells remain, since the binomial test then says it all.
std::optional<double> test_fit(std::span<const std::uint64_t> counts,
                               std::span<const double> chances);

// Tests that each game is independent of the one before it.
double test_neighbours(const Tally& tally);

// The smallest error that a test at this level would catch nine times in ten, in whichever
// direction is harder. Nothing if it could catch none.
std::optional<double> detectable_in_chance(std::uint64_t games, double chance, double level);
std::optional<double> detectable_in_mean(std::uint64_t games, const ExactValue& exact,
                                         double resolution, double level);

}  // namespace alea::validate
