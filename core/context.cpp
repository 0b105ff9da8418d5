#include "alea/model/notice.hpp"

#include <cstdio>
#include <mutex>
#include <set>

#include "alea/model/words.hpp"

namespace alea {

// A note that cannot be written is no reason to stop the work.
void notify(std::string_view text) {
  static_cast<void>(std::fputs((printable(text) + '\n').c_str(), stderr));
}

void notify_once(const std::string& text) {
  constexpr std::size_t kMostNotices = 20;
  static std::mutex mutex;
  static std::set<std::string> given;
  const std::scoped_lock lock(mutex);
  if (given.size() < kMostNotices && given.insert(text).second) notify(text);
}

}  // namespace alea
