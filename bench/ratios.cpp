#include "ratios.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "alea/app/render/text.hpp"

namespace alea::bench {

void RatioReporter::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    if (run.run_type == Run::RT_Iteration) {
      double& best = rates_[run.run_name.function_name];
      best = std::max(best, run.counters.at("items_per_second").value);
    } else if (run.aggregate_name == "median") {
      ConsoleReporter::ReportRuns({run});
    }
  }
}

void RatioReporter::Finalize() {
  const auto ratio = [&](double rate, const std::string& other) {
    const auto found = rates_.find(other);
    return found == rates_.end() ? "" : fmt::format("{:.2f}", rate / found->second);
  };
  std::vector<Names> rows = {
      {"workload", "kernel", "threads", "a second", "x plain", "x one thread"}};
  for (const auto& [name, rate] : rates_) {
    const Names parts = split(name, '/');
    const std::string threads = parts.size() > 2 ? parts[2] : "1";
    rows.push_back({parts[0], parts[1], threads, app::rounded_count(rate),
                    ratio(rate, parts[0] + "/plain"),
                    threads == "1" ? "" : ratio(rate, fmt::format("{}/{}/1", parts[0], parts[1]))});
  }
  GetOutputStream() << '\n' << app::aligned(rows);
}

}  // namespace alea::bench
