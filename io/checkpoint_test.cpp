#include "io/checkpoint.hpp"

#include "testing/catch.hpp"
#include "testing/json.hpp"

namespace alea {
namespace {

using testing::Json;
using testing::json_of;
using testing::run_alea;
using testing::without_timing;

struct Saved {
  Names line(const std::string& command, const Names& flags) const {
    Names words = {command, config, "--checkpoint", file};
    words.insert(words.end(), flags.begin(), flags.end());
    return words;
  }

  // The message; the file must be left as it was.
  std::string refusal(const Names& words) const {
    const std::string before = folder.read("c.checkpoint");
    const testing::Outcome outcome = run_alea(words);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK(folder.read("c.checkpoint") == before);
    return outcome.errors;
  }

  testing::Scratch folder;
  std::string config =
      folder.write("c.toml", "game = 'duel'\ngames = 3000\ncompare = ['solo', 'bold']");
  std::string file = folder.path("c.checkpoint");
};

TEST_CASE_METHOD(Saved,
                 "raising --games extends a finished run, on the seed that was drawn for it") {
  const std::string command = GENERATE("run", "validate", "compare");
  const std::string sweep = GENERATE("rules.rounds=2", "sweep.rules.rounds=[1,3]");
  const Json first = json_of(line(command, {"--set", sweep}));
  const Json longer = json_of(line(command, {"--set", sweep, "--games", "5001"}));
  const Json at_once = json_of({command, config, "--set", sweep, "--games", "5001", "--seed",
                                first["config"]["seed"].dump()});
  CHECK(without_timing(longer) == without_timing(at_once));

  const Json again = json_of(line(command, {"--set", sweep, "--games", "5001"}));
  CHECK(without_timing(again) == without_timing(at_once));
  CHECK_FALSE(again["timing"].contains("games_per_second"));
  CHECK(folder.files() == Names{"c.checkpoint", "c.toml"});
}

TEST_CASE_METHOD(Saved, "a resumed run stops on its rule where an unbroken one does") {
  const Names rule = {"--seed", "1", "--precision", "0.01"};
  const auto capped = [&](const char* games) {
    Names flags = rule;
    flags.insert(flags.end(), {"--games", games});
    return flags;
  };
  Names unbroken = capped("1M");
  unbroken.insert(unbroken.begin(), {"run", config});
  const Json expected = without_timing(json_of(unbroken));
  const std::uint64_t look = expected["results"][0]["games"];

  // Just short of that look, the precision is met already.
  CHECK(json_of(line("run", capped("1500")))["results"][0]["stopped"] == "games");
  CHECK(json_of(line("run", capped(std::to_string(look - 1).c_str())))["results"][0]["stopped"] ==
        "precision");
  CHECK(without_timing(json_of(line("run", capped("1M")))) == expected);
  CHECK(without_timing(json_of(line("run", capped("1M")))) == expected);
}

TEST_CASE_METHOD(Saved, "a resumed run writes every game's row") {
  run_alea(line("run", {"--seed", "1"}));
  run_alea(line("run", {"--games", "40k", "--each", folder.path("resumed.csv")}));
  run_alea({"run", config, "--seed", "1", "--games", "40k", "--each", folder.path("whole.csv")});
  CHECK(std::ranges::count(folder.read("whole.csv"), '\n') == 40'001);
  CHECK((folder.read("resumed.csv") == folder.read("whole.csv")));
}

TEST_CASE_METHOD(Saved, "a checkpoint of another study is refused, and left as it is") {
  run_alea(line("run", {"--seed", "1"}));
  CHECK_THAT(refusal(line("run", {"--seed", "2"})), Says("its seed is 1, not 2"));
  CHECK_THAT(refusal(line("run", {"--set", "rules.rounds=3"})), Says("rules.rounds is 2, not 3"));
  CHECK_THAT(refusal(line("compare", {})), Says("its command is `run`"));
  CHECK_THAT(refusal(line("run", {"--games", "2999"})), Says("holds 3,000 games already"));
  CHECK_THAT(refusal(line("run", {"--seed", "1", "--shard", "2/3"})), Says("not shard 2/3"));
  CHECK_THAT(refusal(line("run", {"--format", "json", "--out", file})), Says("also uses"));
}

TEST_CASE_METHOD(Saved, "a checkpoint that is damaged anywhere is refused, and left as it is") {
  run_alea(line("run", {"--seed", "1"}));
  const std::string whole = folder.read("c.checkpoint");
  for (std::size_t at = 0; at + 1 < whole.size(); ++at) {
    std::string flipped = whole;
    flipped[at] = static_cast<char>(flipped[at] ^ 1);
    CAPTURE(at);
    REQUIRE_FALSE(testing::refusal([&] { parse_checkpoint(flipped, "c"); }).empty());
    REQUIRE_THAT(testing::refusal([&] { parse_checkpoint(whole.substr(0, at), "c"); }),
                 Says("damaged"));
  }
  folder.write("c.checkpoint", whole.substr(0, whole.size() / 2));
  CHECK_THAT(refusal(line("run", {})), Says("damaged"));
  folder.write("c.checkpoint", run_alea({"run", config, "--format", "json"}).out);
  CHECK_THAT(refusal(line("run", {})), Says("a result and not a checkpoint"));
}

TEST_CASE_METHOD(Saved, "a checkpoint of a newer format or of other policies is refused by name") {
  run_alea(line("run", {}));
  const auto change = [&, original = Json::parse(folder.read("c.checkpoint"))](const char* field,
                                                                               const Json& value) {
    Json changed = original;
    changed.erase("checksum");
    changed[Json::json_pointer(field)] = value;
    folder.write("c.checkpoint", with_checksum(changed.dump()));
    return refusal(line("run", {}));
  };
  CHECK_THAT(change("/format", 2), Says("has format 2"));
  CHECK_THAT(change("/stream", 77), Says("dice stream 77"));
  CHECK_THAT(change("/results/0/policy", "0123"), Says("solved differently"));
  CHECK_THAT(change("/results/0/tallies/variables/0/name", "other"),
             Says("not those of its study"));
}

TEST_CASE_METHOD(Saved, "a checkpoint that another run has written meanwhile is not overwritten") {
  Checkpoint late(file);
  run_alea(line("run", {}));
  const std::string others = folder.read("c.checkpoint");
  CHECK_THROWS_WITH(late.save({}, {}), Says("another run is writing"));
  CHECK(folder.read("c.checkpoint") == others);
}

TEST_CASE_METHOD(Saved, "touching a live checkpoint, or putting a copy in its place, is harmless") {
  namespace fs = std::filesystem;
  Checkpoint live(file);
  folder.write("c.checkpoint", "");
  live.save({.command = "first"}, {});
  fs::copy(file, folder.path("copy"));
  fs::last_write_time(file, fs::last_write_time(file) + std::chrono::hours(1));
  live.save({.command = "second"}, {});
  fs::rename(folder.path("copy"), file);
  live.save({.command = "third"}, {});
  CHECK_THAT(folder.read("c.checkpoint"), Says("third"));
}

TEST_CASE_METHOD(Saved, "of two runs that resume one checkpoint, the second to save is stopped") {
  run_alea(line("run", {}));
  Checkpoint late(file);
  const auto time = std::filesystem::last_write_time(file);
  run_alea(line("run", {"--games", "4000"}));
  std::filesystem::last_write_time(file, time);
  CHECK_THROWS_WITH(late.save({}, {}), Says("another run is writing"));
}

// Its mean is 3.5 only while the two letters differ and are a byte each.
struct Latin1 : Saved {
  Latin1() {
    config = folder.write(
        "g.lua",
        "metrics = { 'd\xE9' }\nrules = { ['c\xF4t\xE9s'] = 4 }\n"
        "function start() return {} end\nfunction step()\n"
        "  record('d\xE9', roll(rules['c\xF4t\xE9s']) + ('\xE9' == '\xE8' and 9 or #'\xE9'))\n"
        "  finish()\nend");
    whole = without_timing(json_of({"run", config, "--seed", "1", "--games", "2000"}));
  }

  Json whole;
};

TEST_CASE_METHOD(Latin1, "a Lua file saved as Latin-1 is stored with its bytes") {
  CHECK(whole["results"][0]["metrics"].front()["exact"] == 3.5);
  CHECK(without_timing(json_of({"run", folder.write("r.json", whole.dump())})) == whole);

  run_alea(line("run", {"--seed", "1", "--games", "1000"}));
  CHECK(without_timing(json_of(line("run", {"--games", "2000"}))) == whole);

  for (const std::string shard : {"1", "2"})
    run_alea({"run", folder.path("r.json"), "--shard", shard + "/2", "--out",
              folder.path(shard + ".json")});
  CHECK(without_timing(json_of({"merge", folder.path("1.json"), folder.path("2.json")})) == whole);

  const std::string page = run_alea({"report", file, "--format", "html"}).out;
  CHECK_THAT(page, Says("d\uFFFD"));
  CHECK_NOTHROW(Json(page).dump());  // which refuses all but UTF-8

  folder.write("g.lua", join(split(folder.read("g.lua"), '\xE8'), "\xE9"));
  CHECK_THAT(refusal(line("run", {"--games", "3000"})), Says("another study"));
}

TEST_CASE_METHOD(Latin1, "the first release's checkpoint of such a file is resumed") {
  std::filesystem::copy(testing::source_path("io/samples/format-1/latin-1.checkpoint"), file);
  config = folder.write("c.toml", "game = 'g.lua'");
  CHECK(json_of(line("run", {"--games", "2000"}))["results"] == whole["results"]);
}

TEST_CASE_METHOD(Saved, "merge gives a checkpoint's result, also one that stopped on its rule") {
  const Json stopped = json_of(line("run", {"--games", "1M", "--precision", "0.01"}));
  CHECK(without_timing(json_of({"merge", file})) == without_timing(stopped));
}

TEST_CASE("the digest of the policies tells solved strategies apart") {
  const auto [game, first, second] = GENERATE(table<std::string, std::string, std::string>({
      {"duel", "players=optimal", "players=bold"},
      {"duel", "players=cautious", "players=bold"},
      {"yahtzee-attempt", "rules.goal=yahtzee", "rules.goal=full-house"},
      {"yahtzee", "rules.boxes=[ones,chance]", "rules.boxes=[twos,chance]"},
      {"bargaining", "rules.discount=[0.9,0.9]", "rules.discount=[0.9,0.8]"},
      {"monopoly", "rules.board=us", "rules.board=uk"},
  }));
  const auto digest = [](const std::string& name, const std::string& setting) {
    return testing::scenario_of(name, {setting}).policy_digest().text();
  };
  CHECK(digest(game, first) == digest(game, first));
  CHECK(digest(game, first) != digest(game, second));
}

}  // namespace
}  // namespace alea
