#include <fmt/format.h>
#include <rapidcheck.h>

#include "core/text_file.hpp"
#include "games/games.hpp"
#include "testing/catch.hpp"
#include "testing/json.hpp"
#include "testing/readers.hpp"

namespace alea {
namespace {

// Files as each released format wrote them. They are never made again: every release must open
// them.
std::string sample(const std::string& name) { return testing::source_path("io/samples/" + name); }

void check_same_numbers(const testing::Json& found, const testing::Json& stored) {
  REQUIRE(found["results"].size() == stored["results"].size());
  for (std::size_t r = 0; r < stored["results"].size(); ++r) {
    CHECK(found["results"][r]["tallies"] == stored["results"][r]["tallies"]);
    for (const auto& metric : stored["results"][r]["metrics"].items()) {
      const double estimate = found["results"][r]["metrics"][metric.key()]["estimate"];
      CHECK_THAT(estimate, Near(metric.value()["estimate"]));
    }
  }
}

TEST_CASE("results and checkpoints of format 1 still repeat, merge and resume", "[digits]") {
  const std::string scenario = GENERATE("format-1/duel", "format-1/village", "format-1/stake");
  const auto stored = testing::Json::parse(read_text_file(sample(scenario + ".json")));
  check_same_numbers(testing::json_of({"run", sample(scenario + ".json")}), stored);
  check_same_numbers(testing::json_of({"merge", sample(scenario + "-1-of-2.json"),
                                       sample(scenario + "-2-of-2.json")}),
                     stored);

  const testing::Scratch folder;
  const std::string checkpoint =
      folder.write("c", read_text_file(sample(scenario + ".checkpoint")));
  check_same_numbers(
      testing::json_of({"run", sample(scenario + ".json"), "--checkpoint", checkpoint}), stored);
}

template <class T>
T any_between(T least, T most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<T>(least, most + 1));
}

// Small enough to solve at once. Nothing for a type that names a file or holds a table.
std::optional<std::string> any_item(const Parameter& parameter) {
  if (const auto* whole = std::get_if<Whole>(&parameter.type)) {
    return std::to_string(any_between(whole->least, std::min(whole->most, whole->least + 3)));
  }
  if (const auto* real = std::get_if<Real>(&parameter.type)) {
    const double least = std::max(real->least, 0.0);
    return fmt::format("{}",
                       least + ((std::min(real->most, 1.0) - least) * any_between(1, 20) / 21));
  }
  if (std::holds_alternative<Flag>(parameter.type))
    return *rc::gen::element<std::string>("true", "'False'");
  if (parameter.words.empty()) return std::nullopt;
  return "'" + *rc::gen::elementOf(parameter.words) + "'";
}

std::string any_keys(const std::vector<Parameter>& parameters, const std::string& prefix,
                     int& axes_left) {
  std::string text;
  for (const Parameter& parameter : parameters) {
    const auto item = any_item(parameter);
    if (!item || any_between(0, 3) > 0) continue;
    const Names items(parameter.list ? parameter.list->least : 0, *item);
    const std::string value = items.empty() ? *item : "[" + join(items) + "]";
    if (items.empty() && axes_left-- > 0) {
      text += fmt::format("sweep.'{}{}' = [{}, {}]\n", prefix, parameter.name, value,
                          any_item(parameter).value_or(value));
    } else {
      text += fmt::format("{}{} = {}\n", prefix, parameter.name, value);
    }
  }
  return text;
}

std::string any_config() {
  const Declaration& game =
      all_games()[any_between<std::size_t>(0, all_games().size() - 1)].declaration;
  const StrategyKind& kind =
      game.strategies[any_between<std::size_t>(0, game.strategies.size() - 1)];
  std::string text = fmt::format("game = '{}'\ngames = {}\nplayers = 'Zoë \"1\"'\n", game.name,
                                 any_between(1, 40));
  const std::string own = "strategies.'Zoë \"1\"'.";
  text += fmt::format("{}kind = '{}'\n", own, kind.name);
  if (!kind.example.empty())
    text += fmt::format("{0}source = '''\n{1}'''\n{0}params = {{ a = [0.1, 2, 'x'] }}\n", own,
                        kind.example);
  if (game.name == "yahtzee") text += "rules.boxes = ['ones', 'sixes']\n";  // to be quick to solve
  int axes_left = any_between(0, 2);
  text += any_keys(game.rules, "rules.", axes_left);
  axes_left = 0;
  return text + any_keys(kind.parameters, own, axes_left);
}

TEST_CASE("any config comes back from its result, and gives that result again", "[heavy]") {
  CHECK(rc::check([] {
    const testing::Scratch folder;
    const std::string config = any_config();
    RC_LOG() << config;
    const testing::Outcome first =
        testing::run_alea({"run", folder.write("c.toml", config), "--format", "json"});
    RC_PRE(first.status != 2);
    RC_ASSERT(first.status == 0);
    const testing::Json again = testing::json_of({"run", folder.write("r.json", first.out)});
    RC_ASSERT(testing::without_timing(again).dump() ==
              testing::without_timing(testing::Json::parse(first.out)).dump());
  }));
}

TEST_CASE("a file with a few bytes changed is read or refused, and never breaks its reader") {
  using Reader = void (*)(const std::string&);
  const auto [file, reader] = GENERATE(table<std::string, Reader>({
      {"configs/duel/best-threshold.toml", testing::read_config},
      {"configs/monopoly-turns/boards/village.toml", testing::read_board},
      {"io/samples/format-1/village-1-of-2.json", testing::read_result},
      {"io/samples/format-1/village.checkpoint", testing::read_checkpoint},
  }));
  const std::string whole = read_text_file(testing::source_path(file));
  reader(whole);
  CHECK(rc::check([&, read = reader] {
    std::string text = whole;
    const auto at = any_between<std::size_t>(0, text.size() - 1);
    text.replace(at, any_between<std::size_t>(0, 3),
                 *rc::gen::element<std::string>("", "9", "-1", "\"", "[", "1e99", "\xFF"));
    testing::refusal([&] { read(text); });
  }));
}

}  // namespace
}  // namespace alea
