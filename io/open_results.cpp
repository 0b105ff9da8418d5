#include <fmt/format.h>

#include <algorithm>
#include <variant>

#include "alea/app/commands/commands.hpp"
#include "alea/app/delivery.hpp"
#include "alea/app/store/checkpoint.hpp"
#include "alea/app/store/shards.hpp"
#include "alea/app/store/stored_report.hpp"
#include "alea/model/text_file.hpp"

namespace alea::app {
namespace {

// A study's whole result, or the parts of one that are still to be added up.
using Stored = std::variant<Report, Shards>;

void add_result(const std::string& path, const Options& options, std::vector<Stored>& studies) {
  const std::string text = read_text_file(path, {}, kLargestResult);
  if (!is_json(text)) {
    throw InputError({path},
                     "this is not a JSON result; give --out FILE.json to the command that plays or "
                     "solves, or --out FILE.html to get the page at once");
  }
  const StoredResult stored(text, path, Figures::kept);
  const Request request = stored.request();
  const bool may_be_completed =
      options.inputs.size() > 1 && stored.root().flag("partial") && stored.played_games();
  const bool is_part = request.shard || stored.is_checkpoint() || may_be_completed;
  if (!is_part) {
    studies.emplace_back(stored_report(stored));
    return;
  }

  auto same = std::ranges::find_if(studies, [&](const Stored& study) {
    const auto* shards = std::get_if<Shards>(&study);
    return shards != nullptr && !shards->difference_from(request);
  });
  if (same == studies.end()) same = studies.emplace(studies.end(), Shards());
  std::get<Shards>(*same).add(stored.is_checkpoint() ? unsealed(text, path) : stored, path);
}

Report report_from(Stored study, const Options& options) {
  if (auto* report = std::get_if<Report>(&study)) return std::move(*report);
  Findings findings;
  merge_shards(std::get<Shards>(study), options, findings);
  return findings.take();
}

bool holds_one_study(const Options& options) {
  return asks_for(options, Format::json) || asks_for(options, Format::csv);
}

}  // namespace

Report report_command(const Options& options) {
  std::vector<Stored> studies;
  for (const std::string& path : options.inputs) add_result(path, options, studies);
  if (studies.size() > 1 && holds_one_study(options)) {
    throw InputError(
        fmt::format("JSON and CSV hold one study, and these are {}; give one at a time, "
                    "or use --out FILE.html",
                    studies.size()));
  }
  Report report = report_from(std::move(studies[0]), options);
  for (std::size_t i = 1; i < studies.size(); ++i)
    report.others.push_back(report_from(std::move(studies[i]), options));
  return report;
}

}  // namespace alea::app
