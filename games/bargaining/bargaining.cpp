#include "games/bargaining/bargaining.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "script/script.hpp"

namespace alea {
namespace {

constexpr double kShareDigits = 1e12;  // shares within 1e-12 count as equal
constexpr std::uint32_t kBillion = 1'000'000'000;
constexpr int kNoiseSteps = 10;  // on each side of zero

Parameter for_each_seat(Parameter parameter, const Value& fallback) {
  parameter.fallback = Value::List{fallback, fallback};
  parameter.list = ListSize{2, 2};
  return parameter;
}

std::vector<Parameter> rules() {
  return {
      {"order",
       Whole{1, 2},
       Value::List{1, 2},
       "who offers, repeating; \"random\" tosses a coin each round",
       {"random"},
       ListSize{1, 100}},
      for_each_seat(
          {"discount", Real{0, 1}, {}, "what each seat keeps of its payoff per round of delay"},
          0.9),
      for_each_seat({"delay_cost", Real{0, 1e15}, {}, "what each seat pays per round of delay"}, 0),
      {"utility",
       Text{},
       {},
       "what a share x is worth to each seat: Lua expressions, rising and concave",
       {},
       ListSize{2, 2}},
      for_each_seat({"utility_exponent",
                     Real{0.01, 10},
                     {},
                     "a share x is worth x to this power; below 1 is risk-averse"},
                    1),
      for_each_seat({"outside", Real{0, 1}, {}, "the shares paid when talks end with no deal"}, 0),
      for_each_seat({"may_quit", Flag{}, {}, "whether each seat may end the talks when it refuses"},
                    false),
      {"breakdown", Real{0, 1}, 0, "the chance that talks end after a refusal"},
      {"rounds", Whole{1, Bargaining::kMostRounds}, "unlimited", "the most offers", {"unlimited"}},
      {"range",
       Real{-1e15, 1e15},
       {},
       "the seller's least and the buyer's most, seat 1 selling",
       {},
       ListSize{2, 2}},
      {"power", Real{0, 1}, 0.5, "seat 1's weight in the Nash product"},
  };
}

constexpr const char* kBargainingScript = R"(function offer(s)
  return math.max(0.5, 0.8 - 0.1 * s.round)
end

function respond(s)
  if s.offered >= 0.45 then return "accept" end
  return "refuse"
end
)";

std::vector<StrategyKind> strategies() {
  return {
      {"equilibrium", "the subgame-perfect equilibrium"},
      {"fixed",
       "always demands the same, and accepts a share that is large enough",
       {{"demand", Real{0, 1}, 0.5, "the share that it asks for itself"},
        {"accept", Real{0, 1}, {}, "the least that it accepts; by default its demand"}}},
      {"conceder",
       "demands less each round, and accepts as much as it would demand in that round",
       {{"demand", Real{0, 1}, 0.9, "the share that it asks in the first round"},
        {"step", Real{0, 1}, 0.1, "how much less it asks each round"},
        {"floor", Real{0, 1}, 0, "the least that it will come down to"}}},
      {"noisy",
       "the equilibrium, with each demand and threshold off by a random amount",
       {{"noise", Real{0, 1}, 0.1, "the largest error, either way"}}},
      {"best_response", "plays for the highest payoff against the other seat's strategy"},
      script_kind(R"(offer(s) returns its demand; respond(s) "accept", "refuse" or "quit")",
                  kBargainingScript),
  };
}

std::vector<MetricFamily> metrics() {
  return {
      {"payoff", "seat", "the mean payoff, after discounting and the costs of delay",
       Better::higher},
      {"agreed", "", "the chance of a deal"},
      {"rounds", "", "the mean number of offers made"},
      {"share", "seat", "the mean share, given a deal", Better::higher},
      {"price", "", "with a `range`: the mean price, given a deal"},
      {"nash", "1", "seat 1's share in Nash's solution (solve only)"},
      {"kalai_smorodinsky", "1", "its share in Kalai and Smorodinsky's solution (solve only)"},
      {"utilitarian", "1", "its share where the utilities have the highest sum (solve only)"},
      {"nash_price", "", "with a `range`: the price in Nash's solution (solve only)"},
  };
}

std::vector<Parameter> situation() {
  return {
      {"seat", Whole{1, 2}, {}, "the seat that is to choose; by default as `order` has it"},
      {"round", Whole{1, Bargaining::kMostRounds}, 1, "the round"},
      {"rounds", Whole{1, Bargaining::kMostRounds}, {}, "the deadline, as the rules have it"},
      {"offered",
       Real{0, 1},
       {},
       "the share that it is offered; absent when it is to make an offer"},
  };
}

template <class T>
std::array<T, 2> read_pair(const Settings& rules, std::string_view name) {
  const Value::List& items = rules.items(name);
  return {std::get<T>(items[0].data), std::get<T>(items[1].data)};
}

std::array<Utility, 2> read_utilities(const Settings& rules) {
  const auto [first, second] = read_pair<double>(rules, "utility_exponent");
  if (!rules.has("utility")) return {Utility(first), Utility(second)};
  if (first != 1 || second != 1) {
    rules.refuse("utility_exponent",
                 R"(give 'utility' or 'utility_exponent', not both; a power can be part of )"
                 R"('utility', as in "x ^ 0.5")");
  }
  return {Utility(rules.items("utility")[0], 0), Utility(rules.items("utility")[1], 1)};
}

Die read_breakdown(const Settings& rules) {
  const double chance = rules.real("breakdown");
  Die die = Bargaining::breakdown_die(chance);
  if (die.weight(Bargaining::kTalksBreakDown) == 0 && chance > 0) {
    rules.refuse("breakdown",
                 fmt::format("'breakdown' must be 0, or 1e-9 or more; found {}", chance));
  }
  return die;
}

Reply accept_from(double least, const ReplySituation& at) {
  return is_enough(at.offered, least) ? Reply::accept : Reply::refuse;
}

BargainingPolicy fixed(const Settings& settings) {
  const double demand = settings.real("demand");
  const double least = settings.has("accept") ? settings.real("accept") : demand;
  return {.offer = [demand](const OfferSituation&, Rng&) { return demand; },
          .respond = [least](const ReplySituation& at, Rng&) { return accept_from(least, at); }};
}

const Names& reply_names() {
  static const Names names = {"accept", "refuse", "quit"};
  return names;
}

double read_demand(const Script::Answer& answer) {
  const double demand = number_in(answer).value_or(-1);
  if (demand >= -1 / kShareDigits && demand <= 1 + (1 / kShareDigits))
    return std::clamp(demand, 0.0, 1.0);
  refuse_answer(answer, "return the share that it asks for itself, from 0 to 1");
}

BargainingPolicy scripted(const Strategy& strategy, const Bargaining& game) {
  const Script script(strategy, {"offer", "respond"});
  const lua::Field rounds = game.rounds ? lua::Field{"rounds", *game.rounds} : lua::Field{"rounds"};
  const auto offer = [=](const OfferSituation& at, Rng& rng) {
    return script.ask("offer",
                      {{"seat", at.seat + 1}, {"round", at.round + 1}, rounds, {"offered"}}, rng,
                      read_demand);
  };
  const auto respond = [=, may_quit = game.may_quit](const ReplySituation& at, Rng& rng) {
    const auto read_reply = [&](const Script::Answer& answer) {
      const auto reply = static_cast<Reply>(read_word(answer, reply_names()));
      if (reply != Reply::quit || may_quit[at.seat]) return reply;
      refuse_answer(answer, R"(this seat may not quit, so return "refuse" or set 'may_quit')");
    };
    // Rounded, so that a script that wants 0.2 accepts 1 - 0.8.
    const double offered = std::round(at.offered * kShareDigits) / kShareDigits;
    return script.ask(
        "respond",
        {{"seat", at.seat + 1, true}, {"round", at.round + 1}, rounds, {"offered", offered}}, rng,
        read_reply);
  };
  return {offer, respond, script.sees("round") ? Bargaining::kMostRounds : 0};
}

BargainingPolicy conceder(const Settings& settings) {
  const double first = settings.real("demand");
  const double step = settings.real("step");
  const double floor = settings.real("floor");
  if (floor > first) {
    settings.refuse(
        "floor", fmt::format("'floor' must be at most the 'demand' of {}; found {}", first, floor));
  }
  const auto demand = [=](int round) {
    return std::max(floor, std::round((first - (step * round)) * kShareDigits) / kShareDigits);
  };
  const double concessions = step > 0 ? std::ceil((first - floor) / step) : 0;
  return {
      .offer = [=](const OfferSituation& at, Rng&) { return demand(at.round); },
      .respond = [=](const ReplySituation& at, Rng&) { return accept_from(demand(at.round), at); },
      .stationary_from = static_cast<int>(std::min<double>(concessions, kLongestGame))};
}

}  // namespace

const std::string& to_string(Reply reply) { return reply_names()[static_cast<std::size_t>(reply)]; }

bool is_enough(double offered, double least) { return offered >= least - (0.5 / kShareDigits); }

const Declaration& Bargaining::declaration() {
  static const Declaration declared = {
      .name = "bargaining",
      .summary = "two players divide a pie by offer and counter-offer",
      .seats = {2, 2, 2, [](const Settings& /*rules*/) { return true; }},
      .rules = rules(),
      .strategies = strategies(),
      .metrics = metrics(),
      .situation = situation()};
  return declared;
}

Bargaining::Bargaining(const Setup& setup)
    : discount(read_pair<double>(setup.rules, "discount")),
      delay_cost(read_pair<double>(setup.rules, "delay_cost")),
      utility(read_utilities(setup.rules)),
      outside(read_pair<double>(setup.rules, "outside")),
      may_quit(read_pair<bool>(setup.rules, "may_quit")),
      breakdown(read_breakdown(setup.rules)),
      power(setup.rules.real("power")) {
  const Settings& given = setup.rules;
  if (!given.is("order", "random")) {
    for (const int seat : given.wholes("order")) order.push_back(seat - 1);
  }
  if (!given.is("rounds", "unlimited")) rounds = given.whole("rounds");
  if (given.has("range")) range = read_pair<double>(given, "range");
  if (range && (*range)[0] >= (*range)[1]) {
    given.refuse("range",
                 fmt::format("'range' must give the seller's least price and then a higher "
                             "one, the buyer's most; found {}",
                             to_string(given.at("range"))));
  }
}

Die Bargaining::breakdown_die(double chance) {
  const auto billionths = static_cast<std::uint32_t>(std::llround(chance * kBillion));
  return Die({kBillion - billionths, billionths});
}

// The unit is the finest in which the whole pie, and the costs of the longest talks, fit a tally.
Variable Bargaining::payoff_variable(int seat) const {
  constexpr double kMostDelaysPaid = 10'000;
  constexpr double kMostPiesLost = 32;
  const double delays = std::min(rounds ? *rounds - 1 : HUGE_VAL, 1 / (1 - discount[seat]));
  const double costs = delay_cost[seat] * std::min(delays, kMostDelaysPaid);
  const double pie = utility[seat].of_all();
  const double unit =
      kFixedPointUnit * std::exp2(std::ceil(std::log2(std::max(pie, costs / kMostPiesLost))));
  return {.name = fmt::format("payoff[{}]", seat + 1),
          .least = -static_cast<std::int64_t>(std::ceil(costs / unit)),
          .most = static_cast<std::int64_t>(std::ceil(pie / unit)),
          .unit = unit,
          .unbounded = costs > 0 && delays > kMostDelaysPaid};
}

Measures Bargaining::measures() const {
  const auto whole_pie = static_cast<std::int64_t>(1 / kFixedPointUnit);
  const auto solved = [](const char* name, const char* index) {
    return Metric{.name = name, .index = index, .kind = MetricKind::solved};
  };
  const auto share = [](int seat) {
    return Metric{.name = "share",
                  .index = std::to_string(seat + 1),
                  .kind = MetricKind::ratio,
                  .variable = kFirstShare + seat};
  };
  Measures measures = {
      .variables =
          {payoff_variable(0),
           payoff_variable(1),
           {.name = "agreed", .most = 1},
           {.name = "rounds", .least = 1, .most = rounds ? *rounds : kLongestGame},
           {.name = "share[1]", .most = whole_pie, .per = kAgreed, .unit = kFixedPointUnit},
           {.name = "share[2]", .most = whole_pie, .per = kAgreed, .unit = kFixedPointUnit}},
      .metrics = {{.name = "payoff", .index = "1", .variable = kFirstPayoff},
                  {.name = "payoff", .index = "2", .variable = kSecondPayoff},
                  chance_metric("agreed", "", kAgreed, 1, 1),
                  {.name = "rounds", .variable = kRounds},
                  share(0),
                  share(1)}};
  if (range) {
    const auto [least, most] = *range;
    measures.metrics.push_back({.name = "price",
                                .kind = MetricKind::ratio,
                                .variable = kFirstShare,
                                .scale = most - least,
                                .offset = least});
  }
  for (const char* name : {"nash", "kalai_smorodinsky", "utilitarian"}) {
    measures.metrics.push_back(solved(name, "1"));
  }
  if (range) measures.metrics.push_back(solved("nash_price", ""));
  return measures;
}

std::optional<BargainingPolicy> Bargaining::ready_policy(const Strategy& strategy) const {
  if (strategy.kind == "script") return scripted(strategy, *this);
  if (strategy.kind == "fixed") return fixed(strategy.settings);
  if (strategy.kind == "conceder") return conceder(strategy.settings);
  return std::nullopt;
}

BargainingPolicy with_noise(const BargainingPolicy& base, double noise) {
  const auto error = [noise](Rng& rng) {
    return noise * (rng.below((2 * kNoiseSteps) + 1) - kNoiseSteps) / kNoiseSteps;
  };
  return {.offer =
              [=](const OfferSituation& at, Rng& rng) {
                const double demand = base.offer(at, rng);
                return std::clamp(demand + error(rng), 0.0, 1.0);
              },
          .respond =
              [=](ReplySituation at, Rng& rng) {
                at.offered += error(rng);
                return base.respond(at, rng);
              },
          .stationary_from = base.stationary_from};
}

}  // namespace alea
