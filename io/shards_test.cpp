#include <fmt/format.h>

#include "testing/catch.hpp"
#include "testing/json.hpp"

namespace alea {
namespace {

using testing::Json;

struct Sharded {
  // The path of its result.
  std::string shard(const std::string& part, Names words = {"run"}) {
    std::string path = folder.path(fmt::format("{}.json", ++made));
    words.insert(words.begin() + 1, config);
    words.insert(words.end(), {"--shard", part, "--out", path});
    REQUIRE(testing::run_alea(words).status == 0);
    return path;
  }

  static std::string refused(const Names& words) {
    const testing::Outcome outcome = testing::run_alea(words);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    return outcome.errors;
  }

  testing::Scratch folder;
  std::string config = folder.write(
      "c.toml", "game = 'duel'\ngames = 2000\nseed = 4\ncompare = ['solo', 'bold', 'optimal']");
  int made = 0;
};

TEST_CASE_METHOD(Sharded, "merged shards have the digits of one run, in any order") {
  const std::string other = folder.write(
      "other.toml", "game = 'duel'\nplayers = ['solo', 'optimal']\nseed = 9\ngames = 700");
  Names words = GENERATE(Names{"run"}, Names{"run", "--set", "sweep.games=[500,901]"},
                         Names{"validate", "OTHER", "--set", "sweep.rules.rounds=[1,2]"},
                         Names{"validate", "--against", "OTHER", "--alpha", "0.4"},
                         Names{"compare", "--set", "sweep.rules.rounds=[1,2]"},
                         Names{"compare", "--round-robin"});
  std::ranges::replace(words, std::string("OTHER"), other);
  const Names merge = {"merge", shard("4/4", words), shard("1/2", words), shard("3/4", words)};
  words.insert(words.begin() + 1, config);
  const Json whole = testing::without_timing(testing::json_of(words));
  CHECK(testing::without_timing(testing::json_of(merge)) == whole);
  CHECK(testing::run_alea(merge).status == testing::run_alea(words).status);

  // So does the result, when it is run again.
  CHECK(testing::without_timing(
            testing::json_of({"run", folder.write("whole.json", whole.dump())})) == whole);
}

TEST_CASE_METHOD(Sharded, "a shard from before a rule was added merges with a newer one") {
  const Names run = {"run", "bargaining", "--seed", "1", "--games", "100"};
  Json older = testing::json_of(testing::with(run, {"--shard", "1/2"}));
  REQUIRE(older["config"]["rules"].erase("delay_cost") == 1);
  const Json newer = testing::json_of(testing::with(run, {"--shard", "2/2"}));
  CHECK(testing::without_timing(testing::json_of({"merge", folder.write("1.json", older.dump()),
                                                  folder.write("2.json", newer.dump())})) ==
        testing::without_timing(testing::json_of(run)));
}

TEST_CASE_METHOD(Sharded, "a shard gives no verdict") {
  const Json validated = Json::parse(testing::run_alea({"validate", config, "--shard", "2/4"}).out);
  CHECK(validated["shard"] == "2/4");
  CHECK(validated["results"][0]["ranges"].dump() == "[[500,1000]]");
  CHECK_THAT(validated.dump(), !Says("verdict") && !Says("p_value"));
  CHECK_THAT(testing::run_alea({"compare", config, "--shard", "2/4"}).out,
             !Says("decided") && !Says("rank"));
}

TEST_CASE_METHOD(Sharded, "missing shards are named, and what there is can be merged on request") {
  const std::string first = shard("1/6");
  const std::string third = shard("3/6");
  CHECK_THAT(refused({"merge", first, third}), Says("missing or unfinished: 2, 4-6"));
  CHECK_THAT(refused({"merge", shard("1/2")}), Says("Shard 2/2 is missing"));
  CHECK_THAT(refused({"merge", first, shard("2/2")}), Says("Games are missing: 333 to 999"));

  const std::string some = folder.path("some.json");
  const Json partial = testing::json_of({"merge", first, third, "--partial", "--out", some});
  CHECK(partial["partial"] == true);
  CHECK(partial["results"][0]["ranges"].dump() == "[[0,333],[666,1000]]");
  CHECK(testing::without_timing(testing::json_of({"merge", some, shard("2/6"), shard("2/2")})) ==
        testing::without_timing(testing::json_of({"run", config})));
}

TEST_CASE_METHOD(Sharded, "overlapping, foreign and damaged shards are refused") {
  const std::string first = shard("1/2");
  const auto with = [&](const std::string& second) { return refused({"merge", first, second}); };
  CHECK_THAT(with(first), Says("overlaps") && Says("games 0 to 999"));
  CHECK_THAT(with(shard("2/3")), Says("games 666 to 999"));
  CHECK_THAT(with(shard("2/2", {"run", "--seed", "5"})), Says("its seed is 5, not 4"));
  CHECK_THAT(with(shard("2/2", {"run", "--games", "3000"})), Says("its games is 3000, not 2000"));
  CHECK_THAT(with(shard("2/2", {"validate"})), Says("its command is `validate`"));
  CHECK_THAT(with(config), Says("only JSON results"));
  CHECK_THAT(with(folder.write("solved.json", testing::json_of({"solve", config}).dump())),
             Says("holds no games"));

  const auto changed = [&](const char* field, const Json& value) {
    Json second = testing::json_of({"run", config, "--shard", "2/2"});
    second[Json::json_pointer(field)] = value;
    return with(folder.write("changed.json", second.dump()));
  };
  CHECK_THAT(changed("/results/0/policy", "0123"), Says("solved differently"));
  CHECK_THAT(changed("/results/0/tallies/variables/0/sum", "1000"), Says("damaged at 'tallies'"));
  CHECK_THAT(changed("/format", 2), Says("has format 2"));
}

TEST_CASE_METHOD(Sharded, "a shard that could not be merged is refused before any work") {
  const std::string endless =
      folder.write("endless.toml", "game = 'duel'\ngames = 1e15\ncompare = ['solo', 'bold']");
  const auto with = [&](Names words) {
    words.insert(words.begin() + 1, {endless, "--shard", "1/2"});
    return refused(words);
  };
  CHECK_THAT(with({"run"}), Says("must share a seed"));
  CHECK_THAT(with({"run", "--seed", "1", "--precision", "1e-9"}),
             Says("cannot stop on 'precision'"));
  CHECK_THAT(with({"compare", "--seed", "1", "--until-decided"}), Says("'until_decided'"));
  CHECK_THAT(with({"run", "--seed", "1", "--out", folder.path("x.csv")}),
             Says("only a JSON result"));
  CHECK_THAT(with({"run", "--seed", "1", "--format", "table"}), Says("only a JSON result"));
  CHECK_THAT(with({"run", "--seed", "1", "--games", "1"}), Says("use fewer shards"));
  for (const char* part : {"0/2", "3/2", "1", "a/b"})
    CHECK_THAT(with({"run", "--shard", part}), Says("I from 1 to N"));
}

}  // namespace
}  // namespace alea
