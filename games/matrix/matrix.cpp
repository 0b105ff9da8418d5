#include "games/matrix/matrix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/numbers.hpp"

namespace alea {
namespace {

constexpr std::array kMoveNouns = {"row", "column"};
constexpr std::array kMoveRules = {"rows", "columns"};
constexpr ListSize kMoves = {1, Matrix::kMostMoves};

Value matching_pennies() {
  const Value match = Value::List{1, -1};
  const Value differ = Value::List{-1, 1};
  return Value::List{Value::List{match, differ}, Value::List{differ, match}};
}

void require_few_moves(const Value& list, int seat) {
  const std::size_t moves = list.as<Value::List>()->size();
  if (moves >= kMoves.least && moves <= kMoves.most) return;
  throw InputError(list.place, fmt::format("'payoffs' must have from 1 to {} {}; found {}",
                                           kMoves.most, kMoveRules[seat], moves));
}

Matrix::Payoff read_payoff(const Value& given, const std::string& name) {
  const auto* text = given.as<std::string>();
  const Names parts = split(text != nullptr ? *text : "", '/');
  if (parts.size() != 2) return {std::get<double>(check({name, kAnyNumber}, given).data)};
  const auto numerator = parse_whole(parts[0]);
  const auto denominator = parse_whole(parts[1]);
  if (!numerator || denominator.value_or(0) <= 0 ||
      std::abs(static_cast<double>(*numerator)) > kAnyNumber.most) {
    throw InputError(
        given.place,
        fmt::format(
            R"('{}' must be a number, or a fraction of whole numbers such as "-1/3"; found {})",
            name, describe(given)));
  }
  return {static_cast<double>(*numerator), static_cast<double>(denominator.value_or(1))};
}

Matrix::Payoffs read_cell(const Value& cell, std::size_t row, std::size_t column) {
  const std::string name = fmt::format("payoffs[{}][{}]", row + 1, column + 1);
  const auto* pair = cell.as<Value::List>();
  if (pair == nullptr || pair->size() != 2) {
    throw InputError(
        cell.place, fmt::format("{} must be a pair, seat 1's payoff and seat 2's, such as [3, -3]; "
                                "found {}",
                                name, describe(cell)));
  }
  return {read_payoff((*pair)[0], name + "[1]"), read_payoff((*pair)[1], name + "[2]")};
}

std::vector<std::vector<Matrix::Payoffs>> read_payoffs(const Value& given) {
  require_few_moves(given, 0);
  std::vector<std::vector<Matrix::Payoffs>> payoffs;
  for (const Value& row : *given.as<Value::List>()) {
    require_few_moves(row, 1);
    std::vector<Matrix::Payoffs> cells;
    for (const Value& cell : *row.as<Value::List>())
      cells.push_back(read_cell(cell, payoffs.size(), cells.size()));
    if (!payoffs.empty() && cells.size() != payoffs[0].size()) {
      throw InputError(
          row.place,
          fmt::format("row {} of 'payoffs' has {}, but row 1 has {}; give every row a "
                      "pair for each column",
                      payoffs.size() + 1, counted(cells.size(), "pair"), payoffs[0].size()));
    }
    payoffs.push_back(cells);
  }
  return payoffs;
}

Names read_moves(const Settings& rules, int seat, std::size_t count) {
  const char* rule = kMoveRules[seat];
  Names names;
  if (!rules.has(rule)) {
    for (std::size_t move = 1; move <= count; ++move) names.push_back(std::to_string(move));
    return names;
  }
  if (rules.items(rule).size() != count) {
    rules.refuse(rule, fmt::format("'{}' has {}, but 'payoffs' has {}; give a name for each", rule,
                                   counted(rules.items(rule).size(), "name"),
                                   counted(count, kMoveNouns[seat])));
  }
  Names spellings;  // a metric's name is read without its spaces
  for (const Value& item : rules.items(rule)) {
    std::string spelling = names.emplace_back(trim(std::get<std::string>(item.data)));
    std::erase(spelling, ' ');
    if (spelling.empty() || find_name(spelling, spellings)) {
      throw InputError(item.place,
                       fmt::format("each of the '{}' needs a name of its own; found {}{}", rule,
                                   in_quotes(names.back()), spelling.empty() ? "" : " twice"));
    }
    if (spelling.starts_with('=')) {
      throw InputError(
          item.place,
          fmt::format(
              "a name cannot start with '=', which marks a value in a metric's name; rename {}",
              in_quotes(names.back())));
    }
    spellings.push_back(spelling);
  }
  return names;
}

// Whole payoffs are counted as they are, and others in the finest unit that a tally allows.
Variable payoff_variable(const Matrix& game, int seat) {
  constexpr double kMostUnits = 0x1p37;
  std::vector<double> payoffs;
  for (const auto& row : game.payoffs) {
    for (const Matrix::Payoffs& cell : row) payoffs.push_back(cell[seat].value());
  }
  const auto [least, most] = std::ranges::minmax(payoffs);
  const double largest = std::max(-least, most);
  const bool is_whole = std::ranges::all_of(payoffs, [](double x) { return x == std::floor(x); });
  const double unit =
      is_whole && largest <= kMostUnits ? 1 : std::exp2(std::ceil(std::log2(largest / kMostUnits)));
  return {.name = fmt::format("payoff[{}]", seat + 1),
          .least = std::min(0LL, std::llround(least / unit)),
          .most = std::llround(most / unit),
          .unit = unit};
}

}  // namespace

const Declaration& Matrix::declaration() {
  static const Declaration declared = {
      .name = "matrix",
      .summary = "two players make one move each, at the same time",
      .seats = {2, 2, 2, [](const Settings& /*rules*/) { return true; }},
      .rules =
          {{"payoffs", Rows{}, matching_pennies(),
            "for each row and column a pair: seat 1's payoff and seat 2's; up to 12 by 12"},
           {"rows", Label{}, {}, "the names of seat 1's moves; by default 1, 2, ...", {}, kMoves},
           {"columns", Label{}, {}, "the names of seat 2's moves", {}, kMoves}},
      .strategies = {{"equilibrium",
                      "its part in a Nash equilibrium",
                      {{"number", Whole{1, 1'000'000}, 1, "which one, as `solve` lists them"}}},
                     {"fixed",
                      "plays a given move or mix; by default each move as often",
                      {{"mix",
                        Real{0, 1e9},
                        {},
                        "each move's chance, or whole weights such as [1, 2]",
                        {},
                        kMoves},
                       {"move", Label{}, {}, "in place of a mix: the one move that it plays"}}},
                     {"best_response",
                      "the first move that pays most against the other seat's strategy"}},
      .metrics = {{"payoff", "seat", "the mean payoff", Better::higher},
                  {"row", "move", "the chance that seat 1 plays that move"},
                  {"column", "move", "the chance that seat 2 plays that move"},
                  {"equilibria", "", "the number of extreme Nash equilibria (solve only)"}},
      .situation = {{"seat", Whole{1, 2}, 1, "the seat that is to choose"}}};
  return declared;
}

Matrix::Matrix(const Setup& setup)
    : payoffs(read_payoffs(setup.rules.at("payoffs"))),
      moves{read_moves(setup.rules, 0, payoffs.size()),
            read_moves(setup.rules, 1, payoffs[0].size())},
      payoff_variables{payoff_variable(*this, 0), payoff_variable(*this, 1)} {}

Measures Matrix::measures() const {
  Measures measures = {.variables = {payoff_variables[0], payoff_variables[1]},
                       .metrics = {{.name = "payoff", .index = "1", .variable = kFirstPayoff},
                                   {.name = "payoff", .index = "2", .variable = kSecondPayoff}}};
  for (const int seat : {0, 1}) {
    const std::int64_t count = std::ssize(moves[seat]);
    measures.variables.push_back({.name = kMoveNouns[seat], .most = count - 1});
    for (std::int64_t move = 0; move < count; ++move)
      measures.metrics.push_back(
          outcome_metric(kMoveNouns[seat], moves[seat][move], kRow + seat, move));
  }
  measures.metrics.push_back({.name = "equilibria", .kind = MetricKind::solved});
  return measures;
}

std::vector<double> Matrix::fixed_weights(const Strategy& strategy, int seat) const {
  const Settings& settings = strategy.settings;
  const Names& own = moves[seat];
  if (settings.has("move")) {
    if (settings.has("mix")) settings.refuse("move", "give 'move' or 'mix', not both");
    const auto move = find_name(trim(settings.text("move")), own);
    if (!move) settings.refuse("move", unknown_name(kMoveNouns[seat], settings.text("move"), own));
    std::vector<double> weights(own.size());
    weights[*move] = 1;
    return weights;
  }

  std::vector<double> weights(own.size(), 1);
  if (!settings.has("mix")) return weights;
  const Value::List& mix = settings.items("mix");
  if (mix.size() != own.size()) {
    settings.refuse(
        "mix", fmt::format("'mix' has {}, but {} sits in seat {}, which has {}; give one for each",
                           counted(mix.size(), "number"), in_quotes(strategy.name), seat + 1,
                           counted(own.size(), kMoveNouns[seat])));
  }
  std::ranges::transform(mix, weights.begin(),
                         [](const Value& item) { return std::get<double>(item.data); });
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  const bool is_whole = std::ranges::all_of(weights, [](double x) { return x == std::floor(x); });
  if (is_whole ? sum == 0 : std::abs(sum - 1) > 1e-9) {
    settings.refuse("mix",
                    fmt::format("'mix' adds up to {:.10g}; give chances that add up to 1, or whole "
                                "weights such as [1, 2] for a third and two thirds",
                                sum));
  }
  return weights;
}

}  // namespace alea
