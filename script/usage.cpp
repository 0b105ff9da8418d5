#include "script/usage.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <thread>

#include "core/context.hpp"
#include "script/tiers.hpp"

namespace alea::lua {

std::optional<Scripts> Usage::played() const {
  if (!has_scripts) return std::nullopt;
  if (scripts_mode() == Scripts::reference) return Scripts::reference;
  return has_compiled && !mostly_falls_back ? Scripts::compiled : Scripts::interpreted;
}

std::vector<LineTime> profile_lines(const std::function<void()>& work) {
  const auto usage = Context::shared<Usage>();
  std::map<std::pair<std::string, int>, LineTime> lines;
  double samples = 0;
  {
    const std::jthread sampler([&](const std::stop_token& stop) {
      for (; !stop.stop_requested(); ++samples) {
        std::this_thread::sleep_for(std::chrono::microseconds(100));
        const std::scoped_lock lock(usage->mutex);
        for (Runner* runner : usage->runners) {
          const auto [script, line] = runner->present_line();
          if (!script) continue;
          LineTime& time = lines[{script->subject, line}];
          if (time.share++ == 0) time = {script->subject, line, script->source.line(line), 1};
        }
      }
    });
    work();
  }
  std::vector<LineTime> times;
  times.reserve(lines.size());
  for (const auto& [place, time] : lines) times.emplace_back(time).share /= samples;
  std::ranges::stable_sort(times, std::greater(), &LineTime::share);
  return times;
}

}  // namespace alea::lua
