#include "io/search_checkpoint.hpp"

#include <fmt/format.h>

#include <system_error>

#include "core/stopwatch.hpp"
#include "io/checkpoint.hpp"

namespace alea {
namespace {

Value stored_readings(const SearchLog& log) {
  Value::List rows;
  rows.reserve(log.readings.size());
  for (const auto& [block, reading] : log.readings) {
    Value& row = rows.emplace_back();
    row.set("block", block);
    row.set("values", Value::List(reading.values.begin(), reading.values.end()));
    row.set("error", reading.error);
    row.set("games", static_cast<std::int64_t>(reading.games));
    if (reading.never_ends) row.set("never_ends", true);
  }
  return rows;
}

void read_readings(const Checkpoint& checkpoint, SearchLog& log) {
  for (const Field& row : Field(checkpoint.readings(), checkpoint.path()).items()) {
    Reading& reading = log.readings[row["block"].as<std::string>()];
    reading = {{}, row["error"].number(), row["games"].count(), row.flag("never_ends")};
    for (const Field& value : row["values"].items()) reading.values.push_back(value.number());
  }
}

}  // namespace

Result tune_with(const std::optional<std::string>& checkpoint_path, Engine& engine, Study study) {
  constexpr double kSecondsBetweenSaves = 2;
  SearchLog log;
  if (!checkpoint_path) return engine.tune(std::move(study), log);

  Checkpoint checkpoint(*checkpoint_path);
  checkpoint.restore_seeds(study);
  std::optional<Study> resolved;
  std::string failure;
  Stopwatch since_saved;
  const auto save = [&] {
    try {
      if (resolved) checkpoint.save(*resolved, {}, stored_readings(log));
      failure.clear();
    } catch (const std::system_error& error) {
      failure = error.what();
      notify_once(failure + ". Any earlier checkpoint is kept.");
    }
    since_saved = {};
  };
  log.on_start = [&](const Study& started) {
    checkpoint.resume(Plan(started).resolved());
    read_readings(checkpoint, log);
    if (!log.readings.empty())
      notify(fmt::format("Resuming the search from {}.", checkpoint.path()));
    resolved = started;
  };
  log.on_reading = [&] {
    if (since_saved.seconds() >= kSecondsBetweenSaves) save();
  };
  Result result = engine.tune(std::move(study), log);
  save();
  if (!failure.empty()) result.failures.push_back(failure);
  return result;
}

}  // namespace alea
