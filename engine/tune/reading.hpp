// What a search has measured.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "engine/study/direction.hpp"
#include "engine/study/study.hpp"

namespace alea {

// One block of games at one point.
struct Reading {
  // The headline, or for the most even game each seat's. None if it had no value in these games.
  std::vector<double> values;
  double error = 0;         // the largest of their standard errors
  std::uint64_t games = 0;  // 0 if the values are exact
  bool never_ends = false;
};

// All the games of several blocks.
Reading pooled(std::span<const Reading> blocks);

// Higher is better, and no value is worst.
double utility_of(const Reading& reading, const Direction& direction);

// A search is deterministic, so its readings are all that a checkpoint needs.
struct SearchLog {
  std::map<std::string, Reading> readings;  // by point and block
  // With the resolved study, before anything is played. It may add readings, or refuse the study.
  std::function<void(const Study&)> on_start = [](const Study&) {};
  std::function<void()> on_reading = [] {};
};

}  // namespace alea
