// The picture of a mixed strategy.
#pragma once

#include <set>
#include <span>

#include "core/explanation.hpp"
#include "core/words.hpp"

namespace alea::exact {

class MixPlot {
 public:
  void add(const std::string& situation, const Names& options, std::span<const double> chances) {
    for (std::size_t option = 0; option < options.size(); ++option) {
      if (chances[option] == 0) continue;
      points_.push_back({.row = situation, .column = options[option], .y = chances[option]});
      options_.insert(options[option]);
      mixes_ |= chances[option] < 1;
    }
  }

  // Nothing for a strategy that never mixes, or has too many options to show.
  std::optional<Plot> plot() const {
    constexpr std::size_t kMostOptionsShown = 16;
    if (!mixes_ || options_.size() > kMostOptionsShown) return std::nullopt;
    return Plot{.kind = Plot::Kind::mix, .title = "The chance of each option", .points = points_};
  }

 private:
  std::vector<Plot::Point> points_;
  std::set<std::string> options_;
  bool mixes_ = false;
};

}  // namespace alea::exact
