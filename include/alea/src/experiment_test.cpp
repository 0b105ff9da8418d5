#include <algorithm>
#include <future>
#include <latch>

#include "include/alea/alea.hpp"
#include "testing/catch.hpp"
#include "testing/scratch.hpp"

namespace alea {
namespace {

Experiment lone_duel(const std::string& more = "") {
  return {.config = "game = 'duel'\nseats = 1\nseed = 1\ngames = 100000\n" + more};
}

TEST_CASE("studies that run at once keep their own digits, messages and stop tokens") {
  const testing::Scratch folder;
  std::latch both_are_running(2);
  std::vector<std::string> heard;
  Experiment warned = {
      .files = {folder.write("g.lua",
                             "metrics = { 'n' }\n"
                             "function start() return {} end\n"
                             "function step() record('n', roll(6) + (bonsu or 0)) finish() end")},
      .settings = {"seed=1", "games=100000"},
      .threads = 2};
  const Report alone = warned.run();

  const std::stop_source stopper;
  Experiment endless = lone_duel();
  endless.settings = {"games=1e13"};
  endless.threads = 2;
  endless.stop = stopper.get_token();
  std::once_flag started;
  endless.on_progress = [&](double /*share*/) {
    std::call_once(started, [&] { both_are_running.count_down(); });
  };
  endless.on_message = [](const std::string& line) {
    FAIL_CHECK("the wrong study heard " << line);
  };
  auto running = std::async(std::launch::async, &Experiment::run, endless);
  both_are_running.arrive_and_wait();

  warned.on_message = [&](const std::string& line) { heard.push_back(line); };
  const Report beside = warned.run();
  stopper.request_stop();
  const Report stopped = running.get();

  CHECK_FALSE(beside.partial);
  CHECK(beside["n"].estimate == alone["n"].estimate);
  REQUIRE(heard.size() == 1);
  CHECK_THAT(heard[0], Says("'bonsu'"));

  REQUIRE(stopped.partial);
  endless = lone_duel();
  endless.settings = {"games=" + std::to_string(stopped.rows.at(0).games)};
  CHECK(stopped["sum"].estimate == endless.run()["sum"].estimate);
}

TEST_CASE("a solver that is asked to stop gives a partial report") {
  const std::stop_source stopper;
  stopper.request_stop();
  const Report report = Experiment{.files = {"yahtzee"}, .stop = stopper.get_token()}.solve();
  CHECK(report.partial);
  CHECK(report.rows.empty());
}

TEST_CASE("progress rises to 1") {
  std::vector<double> shares;
  Experiment study = lone_duel();
  study.on_progress = [&](double share) { shares.push_back(share); };
  study.run();
  REQUIRE_FALSE(shares.empty());
  CHECK(std::ranges::is_sorted(shares));
  CHECK(shares.back() == 1);
}

TEST_CASE("shards, checkpoints, kernels and stored results give the digits of one run") {
  const testing::Scratch folder;
  const auto whole = lone_duel().run()["sum"].estimate;
  Experiment stored;
  for (const std::string number : {"1", "2"}) {
    Experiment part = lone_duel();
    part.shard = number + "/2";
    part.kernel = "direct";
    stored.files.push_back(folder.path(number + ".json"));
    part.run().save(stored.files.back());
  }
  CHECK(stored.merge()["sum"].estimate == whole);
  CHECK(stored.report()["sum"].estimate == whole);
  stored.files.pop_back();
  CHECK_THROWS_AS(stored.merge(), Error);
  stored.allows_partial = true;
  CHECK(stored.merge().partial);

  Experiment kept = lone_duel();
  kept.checkpoint = folder.path("checkpoint");
  kept.run();
  std::string heard;
  kept.on_message = [&](const std::string& line) { heard += line; };
  CHECK(kept.run()["sum"].estimate == whole);
  CHECK_THAT(heard, Says("100,000"));

  Experiment listed = lone_duel();
  listed.each = folder.path("each.csv");
  listed.run();
  CHECK(std::ranges::count(folder.read("each.csv"), '\n') == 100'001);
}

TEST_CASE("validate tests against another config, and tests counts") {
  const testing::Scratch folder;
  Experiment study = lone_duel();
  CHECK(study.validate().agrees == true);
  study.against = folder.write("other.toml", "game = 'duel'\nseats = 1\nrules.rolls = 1");
  CHECK(study.validate().agrees == false);

  const Experiment attempt = {.files = {"yahtzee-attempt"}};
  const auto with_successes = [&](const std::string& count) {
    return attempt.validate_counts(folder.write("c.csv", "metric,count\nsuccess," + count),
                                   100'000);
  };
  CHECK(with_successes("4600").agrees == true);  // the chance is 4.603%
  CHECK(with_successes("6000").agrees == false);
}

TEST_CASE("a comparison gives its differences, and a report every format") {
  const Report report = lone_duel("compare = ['solo', 'threshold']").compare();
  REQUIRE(report.candidates.size() == 2);
  REQUIRE(report.differences.size() == 1);
  const auto& [a, b, figure, decided] = report.differences[0];
  const auto sum_of = [&](std::size_t row) {
    return report.rows[row].metrics.at("sum").estimate.value_or(0);
  };
  CHECK_THAT(figure.estimate.value_or(0), Near(sum_of(a) - sum_of(b), 1e-9));
  CHECK(decided);
  CHECK_THAT(report.csv(), Says("threshold"));
  CHECK_THAT(report.html(), Says("<figure data-chart="));
  CHECK_THROWS_WITH(report.save("report.pdf"), Says("end it in .json"));
}

TEST_CASE("the commands that answer in words") {
  const Experiment attempt = {.files = {"yahtzee-attempt"}, .settings = {"seed=1"}};
  CHECK_THAT(attempt.explain().table, Says("optimal"));
  CHECK_THAT(attempt.explain("dice=[1,2,4,4,4] rolls_left=1").table, Says("0.02777"));
  CHECK(attempt.trace(3).table != attempt.trace(4).table);
  CHECK_THAT(attempt.trace_dice({5, 5, 5, 5, 5}).table, Says("5-5-5-5-5"));
  CHECK_THAT(attempt.list().table, Says("stubborn"));
  CHECK_THAT(Experiment().list().table, Says("bargaining"));
  CHECK(Experiment{.config = attempt.init()}.solve()["success"].exact ==
        attempt.solve()["success"].exact);
  CHECK_THAT(attempt.bench().table, Says("direct"));
}

TEST_CASE("an experiment that is set up wrongly is refused") {
  CHECK_THROWS_WITH(Experiment().run(), Says("needs `files` or `config`"));
  CHECK_THROWS_WITH((Experiment{.files = {"duel", "duel"}}.run()), Says("takes one config"));
  CHECK_THROWS_WITH((Experiment{.files = {"duel"}, .kernel = "scaler"}.run()), Says("scalar"));
  CHECK_THROWS_WITH((Experiment{.files = {"duel"}, .threads = -1}.run()), Says("threads"));
  CHECK_THROWS_WITH((Experiment{.files = {"duel"}, .against = "duel"}.run()), Says("validate()"));
}

}  // namespace
}  // namespace alea
