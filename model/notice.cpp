#include "alea/model/notice.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <mutex>
#include <set>

#include "alea/model/words.hpp"

namespace alea {

void notify(std::string_view text) { fmt::print(stderr, "{}\n", printable(text)); }

void notify_once(const std::string& text) {
  constexpr std::size_t kMostNotices = 20;
  static std::mutex mutex;
  static std::set<std::string> given;
  const std::scoped_lock lock(mutex);
  if (given.size() < kMostNotices && given.insert(text).second) notify(text);
}

}  // namespace alea
