// What a game's author should know of, though the game runs.
#pragma once

#include <mutex>
#include <set>
#include <string>

#include "alea/model/notice.hpp"
#include "alea/model/words.hpp"

namespace alea {

// Any thread may add one. Each is said at once on standard error, and kept to go with the results.
class Warnings {
 public:
  void add(const std::string& text) {
    constexpr std::size_t kMostKept = 20;
    const std::scoped_lock lock(mutex_);
    const std::string line = "Warning: " + text + (text.ends_with('?') ? "" : ".");
    if (kept_.size() < kMostKept && kept_.insert(line).second) notify_once(line);
  }

  Names all() const {
    const std::scoped_lock lock(mutex_);
    return {kept_.begin(), kept_.end()};
  }

 private:
  mutable std::mutex mutex_;
  std::set<std::string> kept_;
};

}  // namespace alea
