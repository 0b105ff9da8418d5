#include "games/monopoly/style.hpp"

#include "games/monopoly/naming.hpp"

namespace alea::monopoly {
namespace {

struct Preset {
  int reserve;
  double bid_limit;
  int build_to;
  const char* jail_late;
  int horizon = 15;
};

constexpr Preset kBalanced = {.reserve = 100, .bid_limit = 1, .build_to = 5, .jail_late = "stay"};
constexpr Preset kBold = {.reserve = 0, .bid_limit = 1.5, .build_to = 5, .jail_late = "leave"};
constexpr Preset kCautious = {.reserve = 500, .bid_limit = 0.7, .build_to = 3, .jail_late = "stay"};
constexpr Preset kHoarder = {.reserve = 100, .bid_limit = 1, .build_to = 4, .jail_late = "stay"};
// From `alea tune configs/monopoly/expert.toml`, as are the defaults of its own settings.
constexpr Preset kExpert = {
    .reserve = 30, .bid_limit = 1.3, .build_to = 5, .jail_late = "stay", .horizon = 29};

std::vector<Parameter> jail_parameters(const char* late) {
  const Names choices = {"leave", "stay"};
  return {{"jail_early", Word{}, "leave", "what it does in jail until a rival has built", choices},
          {"jail_late", Word{}, late, "what it does in jail after that", choices}};
}

std::vector<Parameter> parameters_of(const Preset& preset, std::vector<Parameter> keys = {}) {
  const std::vector<Parameter> own = {
      {"reserve", Whole{0, kMostCash}, preset.reserve, "the cash that it keeps back"},
      {"bid_limit", Real{0, 100}, preset.bid_limit, "its highest bid, as a multiple of the value"},
      {"colours", Label{}, "all", "the groups that it buys", {"all"}, ListSize{0, kMostDeeds}},
      {"build_to", Whole{0, kHotel}, preset.build_to, "the most houses on a street; 5 is a hotel"},
      {"trades", Flag{}, true, "it takes part in trades"},
      {"power", Real{0, 1}, 0.5, "its weight, against its partner's, in splitting a trade's gain"},
      {"horizon", Whole{0, 10'000}, preset.horizon,
       "it values a set at its rent from this many rivals' turns"},
  };
  for (const auto& more : {own, jail_parameters(preset.jail_late)}) {
    keys.insert(keys.end(), more.begin(), more.end());
  }
  return keys;
}

std::vector<Parameter> expert_parameters() {
  std::vector<Parameter> keys = parameters_of(kExpert);
  keys.insert(
      keys.end(),
      {{"mortgage_to", Whole{0, kHotel}, 3,
        "it mortgages deeds outside its sets to build up to this many houses"},
       {"credit", Real{0, 1}, 0.3,
        "the share of those deeds' mortgage value that it will spend on another deed"},
       {"lift_reserve", Whole{0, kMostCash}, 550,
        "with less cash than this, it lifts none of their mortgages"},
       {"rivalry", Real{0, 100}, 2.6,
        "how much it minds a set that a trade gives its partner; the others have 1"},
       {"house_loss", Real{0, 100}, 1.75,
        "the share of the houses' cost that it takes off a set's value; the others have 0.5"}});
  return keys;
}

}  // namespace

std::vector<StrategyKind> strategy_kinds() {
  StrategyKind script = script_kind(
      "any of buy(s), bid(s), build(s), lift(s), trade(s) and leave_jail(s); `balanced` does the "
      "rest",
      "function buy(s)\n  if s.colour == \"utility\" then return false end\nend\n");
  script.parameters = parameters_of(kBalanced, script.parameters);
  return {
      {"balanced", "buys, trades and builds, keeping a little cash", parameters_of(kBalanced)},
      {"passive", "never buys, bids or trades", jail_parameters("leave")},
      {"bold", "keeps no cash, bids high and never waits in jail", parameters_of(kBold)},
      {"cautious", "keeps much cash, bids low and stops at three houses", parameters_of(kCautious)},
      {"hoarder", "stops at four houses, to leave the bank short of them", parameters_of(kHoarder)},
      {"expert", "the strongest: it mortgages to build early, and its settings were tuned",
       expert_parameters()},
      script,
  };
}

Style style_of(const Strategy& strategy, const Deeds& deeds) {
  const Settings& given = strategy.settings;
  Style style{.leaves_early = given.is("jail_early", "leave"),
              .leaves_late = given.is("jail_late", "leave")};
  if (strategy.kind == "passive") return style;
  style.reserve = given.get<Money>("reserve");
  style.bid_limit = given.real("bid_limit");
  style.wanted =
      given.is("colours", "all") ? deeds.everything() : deeds_listed(given.items("colours"), deeds);
  style.build_to = given.whole("build_to");
  style.trades = given.flag("trades");
  style.power = given.real("power");
  style.horizon = given.whole("horizon");
  if (strategy.kind == "expert") {
    style.mortgage_to = given.whole("mortgage_to");
    style.credit = given.real("credit");
    style.lift_reserve = given.get<Money>("lift_reserve");
    style.rivalry = given.real("rivalry");
    style.house_loss = given.real("house_loss");
  }
  if (strategy.kind == "script") style.script = Overrides(strategy, deeds);
  return style;
}

}  // namespace alea::monopoly
