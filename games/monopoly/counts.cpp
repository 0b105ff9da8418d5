#include "games/monopoly/counts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/monopoly/monopoly.hpp"

namespace alea::monopoly {
namespace {

constexpr std::int64_t kLongestGameListed = 2000;
constexpr int kRollsInATurn = 3;
constexpr int kHighestRoll = 12;

// The largest rent, price or card's sum on the board, by which a game's totals are bounded.
Money largest_sum(const Monopoly& game) {
  Money rent = 0;
  for (const Deed& deed : game.deeds->all) {
    const int factor = deed.type == SquareType::utility ? kHighestRoll : 2;
    rent = std::max({rent, factor * std::ranges::max(deed.rents), deed.price, deed.house_cost});
  }
  Money largest = rent;
  for (const int deck : {kChance, kChest}) {
    for (const Card& card : cards_of(game.board(), deck)) {
      largest = std::max(
          {largest, card.rent_times * rent, Money{card.roll_times} * kHighestRoll, card.amount});
    }
  }
  return largest + (kHighestRoll * game.salary) + game.jackpot_seed;
}

class MeasuresBuilder {
 public:
  explicit MeasuresBuilder(const Monopoly& game)
      : game_(game),
        deeds_(*game.deeds),
        counts_(deeds_, game.seats()),
        most_turns_(std::int64_t{game.max_rounds} * game.seats()),
        most_money_(kRollsInATurn * most_turns_ * largest_sum(game)) {
    for (int seat = 0; seat < game.seats(); ++seat) most_money_ += game.start.seats[seat].cash;
    for (const Deed& deed : deeds_.all) most_money_ += deed.price + (kHotel * deed.house_cost);
    most_money_ = std::min(most_money_ + game.start.pot, kNoLimit / kMostSeats);
    measures_.variables.resize(counts_.all);
  }

  Measures build() && {
    add_outcome();
    add_length();
    add_net_worth();
    add_first_sets();
    add_returns();
    add_landings();
    add_solved();
    measures_.board = game_.board().spots();
    for (Metric& metric : measures_.metrics)
      metric.on_board =
          !metric.label.empty() && metric.index.find(kGridSeparator) == std::string::npos;
    return std::move(measures_);
  }

 private:
  void count(int variable, std::string name, std::int64_t most, std::optional<int> per = {}) {
    measures_.variables[variable] = {.name = std::move(name), .most = most, .per = per};
  }

  Metric& add(MetricKind kind, std::string name, int variable, std::string index = {},
              std::string label = {}) {
    return measures_.metrics.emplace_back(Metric{.name = std::move(name),
                                                 .index = std::move(index),
                                                 .label = std::move(label),
                                                 .kind = kind,
                                                 .variable = variable});
  }

  void add_outcome() {
    count(Counts::kWinner, "winner", game_.seats());
    for (int seat = 1; seat <= game_.seats(); ++seat) {
      measures_.metrics.push_back(
          chance_metric("win", std::to_string(seat), Counts::kWinner, seat, seat));
    }
    measures_.metrics.push_back(chance_metric("unfinished", "", Counts::kWinner, 0, 0));
  }

  void add_length() {
    count(Counts::kTurns, "turns", most_turns_);
    count(Counts::kFinished, "finished", 1);
    count(Counts::kTurnsIfFinished, "turns if finished", most_turns_, Counts::kFinished);
    count(Counts::kRounds, "rounds", game_.max_rounds);
    count(Counts::kRolls, "rolls", kRollsInATurn * most_turns_);
    // A bankruptcy may break up sets, which can then be traded for again.
    count(Counts::kTrades, "trades", deeds_.colours * game_.seats());
    add(MetricKind::mean, "turns", Counts::kTurns);
    add(MetricKind::ratio, "turns_to_finish", Counts::kTurnsIfFinished);
    add(MetricKind::mean, "rounds", Counts::kRounds);
    add(MetricKind::mean, "rolls", Counts::kRolls);
    add(MetricKind::mean, "trades", Counts::kTrades);

    const std::int64_t listed = std::min(most_turns_, kLongestGameListed);
    for (std::int64_t turns = 1; turns <= listed; ++turns) {
      measures_.metrics.push_back(
          outcome_metric("turns", fmt::format("={}", turns), Counts::kTurns, turns));
    }
    if (listed == most_turns_) return;
    measures_.metrics.push_back(chance_metric("turns", fmt::format(">={}", listed + 1),
                                              Counts::kTurns, listed + 1, kNoLimit));
  }

  void add_net_worth() {
    for (int seat = 0; seat < game_.seats(); ++seat) {
      count(counts_.net_worth + seat, fmt::format("worth[{}]", seat + 1), most_money_);
      add(MetricKind::mean, "worth", counts_.net_worth + seat, std::to_string(seat + 1));
    }
  }

  void add_first_sets() {
    count(Counts::kAnySet, "any set", 1);
    count(Counts::kAnySetWon, "any set won", 1, Counts::kAnySet);
    add(MetricKind::ratio, "first_set_wins", Counts::kAnySetWon);
    for (int colour = 0; colour < deeds_.colours; ++colour) {
      const std::string& name = deeds_.groups[colour].name;
      const int first = counts_.first_set + colour;
      count(first, fmt::format("first_set[{}]", name), 1);
      count(counts_.first_set_won + colour, fmt::format("first_set_won[{}]", name), 1, first);
      measures_.metrics.push_back(chance_metric("first_set", name, first, 1, 1));
    }
    for (int colour = 0; colour < deeds_.colours; ++colour) {
      add(MetricKind::ratio, "wins_with", counts_.first_set_won + colour,
          deeds_.groups[colour].name);
    }
  }

  void add_returns(const std::string& prefix, int rent, int outlay, const Names& indices,
                   const Names& labels) {
    const int size = static_cast<int>(indices.size());
    for (int i = 0; i < size; ++i) {
      count(outlay + i, fmt::format("{}outlay[{}]", prefix, indices[i]), most_money_);
      count(rent + i, fmt::format("{}rent[{}]", prefix, indices[i]), most_money_, outlay + i);
      add(MetricKind::mean, prefix + "rent", rent + i, indices[i], labels[i]);
    }
    for (int i = 0; i < size; ++i) {
      add(MetricKind::ratio, prefix + "return", rent + i, indices[i], labels[i]).open_ended = true;
    }
  }

  void add_returns() {
    add_returns("colour_", counts_.group_rent, counts_.group_outlay, names_of(deeds_.groups),
                Names(deeds_.groups.size()));
    Names squares;
    for (const Deed& deed : deeds_.all) squares.push_back(std::to_string(deed.square));
    add_returns("", counts_.rent, counts_.outlay, squares, names_of(deeds_.all));
  }

  void add_landings() {
    const Board& board = game_.board();
    for (int square = 0; square <= board.in_jail(); ++square) {
      const int landings = counts_.landings + square;
      count(landings, fmt::format("landings[{}]", square), kRollsInATurn * most_turns_,
            Counts::kRolls);
      add(MetricKind::ratio, "share", landings, std::to_string(square), board.name_of(square));
    }
  }

  void add_solved() {
    const Board& board = game_.board();
    for (int square = 0; square <= board.in_jail(); ++square) {
      add(MetricKind::solved, "long_run", 0, std::to_string(square), board.name_of(square));
    }
    for (const char* name : {"turn_rent", "payback"}) {
      for (const Deed& deed : deeds_.all) {
        for (const Stage& stage : stages_of(deeds_.groups[deed.group])) {
          add(MetricKind::solved, name, 0, grid_index(std::to_string(deed.square), stage.name),
              deed.name);
        }
      }
    }
    for (const Group& group : deeds_.groups) {
      for (const Stage& stage : stages_of(group)) {
        if (stage.held < size_of(group.deeds)) continue;
        add(MetricKind::solved, "colour_payback", 0, grid_index(group.name, stage.name));
      }
    }
  }

  const Monopoly& game_;
  const Deeds& deeds_;
  Counts counts_;
  std::int64_t most_turns_;
  Money most_money_;
  Measures measures_;
};

}  // namespace

Counts::Counts(const Deeds& deeds, int seats)
    : landings(net_worth + seats),
      rent(landings + deeds.board.in_jail() + 1),
      outlay(rent + deeds.size()),
      group_rent(outlay + deeds.size()),
      group_outlay(group_rent + static_cast<int>(deeds.groups.size())),
      first_set(group_outlay + static_cast<int>(deeds.groups.size())),
      first_set_won(first_set + deeds.colours),
      all(first_set_won + deeds.colours) {}

std::vector<Stage> stages_of(const Group& group) {
  const int size = size_of(group.deeds);
  std::vector<Stage> stages;
  if (size > 1) stages.push_back({"alone", 1, 0});
  for (int held = 2; held < size && !group.is_colour; ++held) {
    stages.push_back({fmt::format("{}-held", held), held, 0});
  }
  stages.push_back({"set", size, 0});
  for (int level = 1; level <= kHotel && group.is_colour; ++level) {
    stages.push_back({level == kHotel ? "hotel" : std::to_string(level), size, level});
  }
  return stages;
}

}  // namespace alea::monopoly

alea::Measures alea::Monopoly::measures() const { return monopoly::MeasuresBuilder(*this).build(); }
