#include "alea/testing/readers.hpp"

#include "alea/app/delivery.hpp"
#include "alea/app/render/render.hpp"
#include "alea/app/results.hpp"
#include "alea/app/store/checkpoint.hpp"
#include "alea/app/store/json_output.hpp"
#include "alea/app/store/shards.hpp"
#include "alea/app/store/stored_report.hpp"
#include "alea/app/study/sweep_axes.hpp"
#include "alea/model/text_file.hpp"
#include "alea/model/toml.hpp"

namespace alea::testing {
namespace {

constexpr const char* kSource = "input";

// Checking a sweep takes time for each point, and a large one finds nothing new.
bool is_small(Value config) {
  std::size_t points = 1;
  for (const app::Axis& axis : app::take_axes(config)) points *= axis.values.size();
  return points <= 8;
}

// A config that is accepted must come back from its result as it went in.
void check_round_trip(const app::Request& request) {
  try {
    const app::StoredResult stored(app::games_json(request, {}), kSource);
    const auto how = difference(app::Plan(stored.request()).resolved(), request);
    if (how) throw std::logic_error("the config changed in its result: " + *how);
  } catch (const InputError& error) {
    throw std::logic_error(std::string("a result was refused: ") + error.what());
  }
}

void read_stored(const app::StoredResult& stored) {
  app::Shards shards;
  shards.add(stored, kSource);
  if (!std::ranges::all_of(shards.request().configs, is_small)) return;
  const app::Plan plan(shards.request());
  static_cast<void>(shards.missing(plan.games()));
  const auto show = [&](std::size_t job, const app::Study& study) {
    const app::Played* played = shards.games_of(job);
    if (played == nullptr) return;
    refuse_unfit_games(*played, study.measures(), kSource);
    app::Report report = empty_report(study);
    report.results = {result_of(study, *played, {})};
    app::render_json(report);
  };
  plan.for_each(show, app::Order::one_by_one);
}

}  // namespace

void read_config(const std::string& bytes) {
  const Value config = parse_toml(decode_text(bytes, kSource), kSource);
  if (is_small(config)) check_round_trip(app::Plan({"run", {config}}).resolved());
}

void read_board(const std::string& bytes) {
  Value rules;
  rules.set("board", parse_toml(decode_text(bytes, kSource), kSource));
  Value config;
  config.set("rules", rules);
  for (const char* game : {"monopoly-turns", "monopoly"}) {
    config.set("game", game);
    const app::Study study(config);
  }
}

void read_result(const std::string& bytes) {
  const app::StoredResult stored(decode_text(bytes, kSource), kSource, app::Figures::kept);
  if (!std::ranges::all_of(stored.request().configs, is_small)) return;
  const app::Report report = app::stored_report(stored);
  for (const app::Format format : {app::Format::csv, app::Format::html})
    app::render(report, format, true);
  read_stored(stored);
}

void read_checkpoint(const std::string& bytes) {
  const std::string text = decode_text(bytes, kSource);
  try {
    read_stored(app::unsealed(text, kSource));
  } catch (const InputError&) {
    read_stored(
        app::unsealed(app::sealed(text.substr(0, text.rfind(",\"checksum\"")) + "}"), kSource));
  }
}

}  // namespace alea::testing
