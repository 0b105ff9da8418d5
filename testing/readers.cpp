#include "testing/readers.hpp"

#include <random>

#include "core/text_file.hpp"
#include "core/toml.hpp"
#include "engine/study/sweep_axes.hpp"
#include "engine/summary.hpp"
#include "games/dice/sim/roller.hpp"
#include "io/checkpoint.hpp"
#include "io/json_output.hpp"
#include "io/result_reader.hpp"
#include "io/shards.hpp"
#include "notation/exact/distribution.hpp"
#include "report/format.hpp"

namespace alea::testing {
namespace {

constexpr const char* kSource = "input";

// Checking a sweep takes time for each point, and a large one finds nothing new.
bool is_small(Value config) {
  std::size_t points = 1;
  for (const Axis& axis : take_axes(config)) points *= axis.values.size();
  return points <= 8;
}

// A config that is accepted must come back from its result as it went in.
void check_round_trip(const Study& study) {
  try {
    const StoredResult stored(games_json(study, {}), kSource);
    const auto how = difference(Plan(stored.study()).resolved(), study);
    if (how) throw std::logic_error("the config changed in its result: " + *how);
  } catch (const InputError& error) {
    throw std::logic_error(std::string("a result was refused: ") + error.what());
  }
}

void read_stored(const StoredResult& stored) {
  Shards shards;
  shards.add(stored, kSource);
  if (!std::ranges::all_of(shards.study().configs, is_small)) return;
  const Plan plan(shards.study());
  static_cast<void>(shards.missing(plan.games()));
  const auto show = [&](std::size_t job, const Scenario& scenario) {
    const PlayedGames* played = shards.games_of(job);
    if (played == nullptr) return;
    refuse_unfit_games(*played, scenario.measures(), kSource);
    Result result = empty_result(scenario);
    result.summaries = {summary_of(scenario, *played, {})};
    render(result, Format::json);
  };
  plan.for_each(show, Order::one_by_one);
}

}  // namespace

void read_config(const std::string& bytes) {
  const Value config = parse_toml(decode_text(bytes, kSource), kSource);
  if (is_small(config)) check_round_trip(Plan({"run", {config}}).resolved());
}

void read_board(const std::string& bytes) {
  Value rules;
  rules.set("board", parse_toml(decode_text(bytes, kSource), kSource));
  Value config;
  config.set("rules", rules);
  for (const char* game : {"monopoly-turns", "monopoly"}) {
    config.set("game", game);
    const Scenario scenario(config);
  }
}

void read_notation(const std::string& bytes) {
  const notation::Notation roll = notation::parse(bytes);
  std::mt19937 random(bytes.size());
  sim::Roller roller(roll);
  while (!roller.is_done())
    roller.roll_pool([&](int sides) { return static_cast<int>(random() % sides); });
  notation::Work work(3e6);
  const notation::Counts counts = notation::distribution_of(roll, work);
  const bool adds_up = counts.missing() >= 0 && counts.missing() < 1e-24;
  if (!adds_up) throw std::logic_error("the chances do not add up to 1");
  if (!std::ranges::binary_search(counts.terms, roller.total(), {}, &notation::Term::value))
    throw std::logic_error("a total came up that the solver does not have");
}

void read_result(const std::string& bytes) {
  const StoredResult stored(decode_text(bytes, kSource), kSource, Figures::kept);
  if (!std::ranges::all_of(stored.study().configs, is_small)) return;
  const Result result = read_whole_result(stored);
  for (const Format format : {Format::csv, Format::html}) render(result, format, true);
  read_stored(stored);
}

void read_checkpoint(const std::string& bytes) {
  const std::string text = decode_text(bytes, kSource);
  try {
    read_stored(parse_checkpoint(text, kSource));
  } catch (const InputError&) {
    read_stored(parse_checkpoint(with_checksum(text.substr(0, text.rfind(",\"checksum\"")) + "}"),
                                 kSource));
  }
}

}  // namespace alea::testing
