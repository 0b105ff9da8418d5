#include "script/spelling.hpp"

#include "testing/catch.hpp"
#include "testing/process.hpp"

namespace alea::lua {
namespace {

std::string slips_in(const std::string& code, const Value& params = {}) {
  return join(misspelt_names(Source(Value(code)), params,
                             {.what = "colour",
                              .names = {"orange", "dark-blue", "St. James Place"},
                              .fields = {"colour"},
                              .sets = {"sets"}}));
}

TEST_CASE("a name that can never be equal is found, with its line and its spelling") {
  const auto [code, words] = GENERATE(table<std::string, std::string>({
      {"\nx = s.colour == 'darkblue'", "line 2 has 'darkblue', which is no colour"},
      {"x = \"Orange\" ~= s.colour", "write 'orange'"},
      {"x = s.colour == 'ornage'", "write 'orange'"},
      {"x = s.colour == 'purple'", "'purple', which is no colour"},
      {"x = s.sets.darkblue", "write 'dark-blue'"},
      {"WORTH = { dark_blue = 3 }", "write 'dark-blue'"},
      {"LIKED = { 'orange', [[St James Place]] }", "write 'St. James Place'"},
  }));
  CHECK_THAT(slips_in(code), Says(words));

  Value params;
  params.set("liked", Value::List{"Orange"});
  CHECK_THAT(slips_in("", params), Says("params.liked has 'Orange'"));
}

TEST_CASE("names that work are left alone") {
  CHECK(slips_in(R"(-- s.colour == "Orange"
    local Orange = s.colour == "dark-blue" or s.sets.dark_blue or s.sets["Orange"]
    if type(Orange) == "table" or params.colour == "any" then return "Dark_Blue" end)") == "");
}

TEST_CASE("a Monopoly script that compares with a misspelt colour is warned of", "[process]") {
  const testing::Outcome outcome =
      testing::Process(
          {testing::alea_path(), "run", "monopoly", "--games", "10", "--set", "players=script",
           "--set",
           testing::script_setting("script", "function buy(s) return s.colour ~= 'darkblue' end")})
          .wait();
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.errors, Says("line 1 has 'darkblue'") && Says("write 'dark-blue'"));
}

}  // namespace
}  // namespace alea::lua
