#include <nlohmann/json.hpp>

#include "core/toml.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"
#include "testing/json.hpp"

namespace alea {
namespace {

using testing::run_alea;
using testing::with;

Names command_of(const std::string& line) {
  Names arguments = split(line, ' ');
  arguments[1] = testing::source_path("configs/" + arguments[1]);
  return arguments;
}

// The contents of each such element, as a browser would read them.
Names parts_between(const std::string& page, const std::string& open, const std::string& close) {
  Names parts;
  for (std::size_t at = page.find(open); at != std::string::npos; at = page.find(open, at)) {
    at += open.size();
    const Names pieces = split(page.substr(at, page.find(close, at) - at), '&');
    parts.push_back(pieces[0]);
    for (const std::string& piece : std::span(pieces).subspan(1))
      parts.back() += static_cast<char>(std::stoi(piece.substr(1, 2))) + piece.substr(4);
  }
  return parts;
}

const auto kEveryShape = {
    "run duel/solo.toml --games 2000",
    "run monopoly/from-here.toml --games 30",
    "run duel/best-threshold.toml --games 100",
    "run duel/two-rounds.toml --precision 0.05",
    "run monopoly/usual.toml --games 20 --set sweep.seats=[5,6] --metric win[5]",
    "solve monopoly/usual.toml",
    "validate monopoly-turns/own-board.toml --games 500",
    "validate monopoly/usual.toml --games 20 --set rules.max_rounds=5",
    "validate craps/pass-line.toml --games 500 --seed 1",
    "compare duel/round-robin.toml --games 500",
    "compare duel/my-first-script.toml --games 500 --set sweep.rules.rounds=[1,2] --set seat=2",
    "explain yahtzee-attempt/yahtzee.toml",
    "trace duel/solo.toml"};

TEST_CASE("report gives a stored result back as it was, in every format") {
  const std::string line = GENERATE(from_range(kEveryShape));
  CAPTURE(line);
  const testing::Scratch folder;
  const std::string stored = folder.path("r.json");
  const std::string table = run_alea(with(command_of(line), {"--out", stored})).out;
  CHECK(run_alea({"report", stored}).out == table);
  CHECK(run_alea({"report", stored, "--format", "csv"}).out ==
        run_alea(with(command_of(line), {"--format", "csv"})).out);
  CHECK(testing::without_timing(testing::json_of({"report", stored})) ==
        testing::without_timing(testing::Json::parse(folder.read("r.json"))));
}

TEST_CASE("the config on a page repeats its study") {
  const std::string line = GENERATE(from_range(kEveryShape));
  CAPTURE(line);
  const testing::Scratch folder;
  const Names command = command_of(line);
  const testing::Json first = testing::json_of(with(command, {"--out", folder.path("p.html")}));
  const std::string config =
      parts_between(folder.read("p.html"), "<pre tabindex='0'>", "</pre>").back();
  CHECK(testing::without_timing(testing::json_on(config, {command[0]})) ==
        testing::without_timing(first));
}

TEST_CASE("report keeps each of several studies, and why they disagree") {
  const testing::Scratch folder;
  const std::string stored = folder.path("r.json");
  const std::string certain = folder.write("c.toml", "game = 'duel'\nrules.sides = 1");
  const std::string table = run_alea({"validate", "duel", "duel", "--against", certain, "--games",
                                      "1000", "--out", stored})
                                .out;
  CHECK_THAT(table, Says("impossible") && Says("all 2 scenarios"));
  CHECK(run_alea({"report", stored}).out == table);
}

TEST_CASE("each headline of a sweep has its own chart") {
  const std::string page =
      run_alea({"solve", "duel", "--set", "sweep.seats=[2,1]", "--format", "html"}).out;
  Names titles;
  for (const std::string& chart : parts_between(page, "data-chart='", "'"))
    titles.push_back(nlohmann::json::parse(chart)["title"]);
  CHECK(titles == Names{"score[1] by seats", "sum by seats"});
}

TEST_CASE("any text comes back from TOML as it was") {
  const std::string text = GENERATE("a\nb\n", "\n\x27\x27\x27\n", "ends\n'", "tab\t\"\\",
                                    "bell\a\r\n", "```\nx", "x = 10M\nTrue\u00A0\n", "");
  Value table;
  table.set("z", Value::List{text, 2.0, 1e-30, 7});
  table.set(text + ".", table);
  const Value back = parse_toml(to_toml(table), "written");
  CHECK(to_string(back) == to_string(table));
  CHECK(std::get<Value::List>(back.find("z")->data)[1].as<double>() != nullptr);
}

TEST_CASE("a page's course is that of the run's own first games") {
  const Names command = command_of("run duel/two-rounds.toml");
  const std::string page = run_alea(with(command, {"--games", "5000", "--format", "html"})).out;
  const auto chart = nlohmann::json::parse(parts_between(page, "data-chart='", "'").at(1));
  const auto& points = chart["series"][0]["points"];
  for (const auto& point : {points.front(), points[7], points.back()}) {
    const auto result =
        testing::json_of(with(command, {"--games", std::to_string(point["x"].get<int>())}));
    CHECK(point["low"].get<double>() ==
          result["results"][0]["metrics"]["score[1]"]["low"].get<double>());
  }
  CHECK(points.back()["x"] == 5000);
}

TEST_CASE("report adds shards up, and puts other studies after them") {
  const testing::Scratch folder;
  const Names duel = command_of("validate duel/two-rounds.toml --games 1000");
  const std::string first = folder.path("1.json");
  const std::string second = folder.path("2.json");
  const std::string other = folder.path("other.json");
  run_alea(with(duel, {"--shard", "1/2", "--out", first}));
  run_alea(with(duel, {"--shard", "2/2", "--out", second}));
  run_alea(with(command_of("validate duel/timid.toml --games 1e5 --against"),
                {testing::source_path("configs/duel/two-rounds.toml"), "--out", other}));

  CHECK(run_alea({"report", first, other, second, "--out", folder.path("p.html")}).status == 1);
  const Names studies = parts_between(folder.read("p.html"), "<article>", "</article>");
  REQUIRE(studies.size() == 2);
  CHECK_THAT(studies[0], Says("Verdict: agree") && Says("1,000 games"));
  CHECK_THAT(studies[1], Says("Verdict: DISAGREE") && Says("--against against.toml"));

  CHECK_THAT(run_alea({"report", first}).errors, Says("Shard 2/2 is missing"));
  CHECK_THAT(run_alea({"report", first, second, other, "--format", "csv"}).errors,
             Says("one at a time"));
  CHECK_THAT(run_alea({"report", duel[1]}).errors, Says("not a JSON result"));
}

TEST_CASE("a command with no study writes a page too, and only a chart brings scripts") {
  const testing::Scratch folder;
  for (const char* command : {"list", "init"}) {
    REQUIRE(run_alea({command, "duel", "--out", folder.path("p.html")}).status == 0);
    CHECK_THAT(folder.read("p.html"),
               Says("<!DOCTYPE html>") && Says("keep_from") && !Says("<script"));
  }
  const std::string config = run_alea({"init", "duel", "--out", folder.path("c.toml")}).out;
  CHECK(folder.read("c.toml") == config);
}

}  // namespace
}  // namespace alea
