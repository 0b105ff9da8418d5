// Monopoly as the engine plays it. A step is one seat's turn.
#pragma once

#include <utility>

#include "games/monopoly/counts.hpp"
#include "games/monopoly/sim/mover.hpp"
#include "sim/dice.hpp"

namespace alea::sim::monopoly {

// Trades, lifts mortgages and builds, as a seat does at the end of its turn.
void manage_properties(Table& table, int seat);

// Its cash, deeds and buildings at their printed prices, less its mortgages.
Money net_worth_of(const Table& table, int seat);

std::string turn_heading(const Table& table);
std::string closing_line(const Table& table);

// One draw holds the three rolls that a turn may need, and is consumed for a bankrupt seat too.
// Cards are drawn separately. So a seat gets the same dice in a round whatever was chosen before
// (common random numbers).
class Turns {
 public:
  using State = Table;
  static constexpr bool kFitsNoTable = true;

  Turns(Monopoly game, Players players)
      : game_(std::move(game)),
        players_(std::move(players)),
        counts_(*game_.deeds, game_.seats()) {}

  static std::uint32_t draw_width() { return handful(2 * kMostRolls, kSides).outcomes; }
  Table start() const { return {game_, players_}; }
  bool over(const Table& table) const {
    return table.decided() || table.at.round > game_.max_rounds;
  }

  template <class Dice, class Sink>
  [[gnu::always_inline]] void step(Table& table, Dice& dice, Sink& sink) const {
    table.story = sink.story();
    table.at.rng = &dice.rng();
    sink.say([&] { return turn_heading(table); });
    ++table.history.turns;
    Mover(table, {track_.data(), counts_.landings}, dice, sink).take_turn();
    if (table.decided()) return;
    if (table.may_want_something(table.at.mover)) manage_properties(table, table.at.mover);
    for (pass_dice(table.at); !table.plays(table.at.mover); pass_dice(table.at)) dice.draw();
  }

  template <class Sink>
  void finish(const Table& table, Sink& sink) const {
    sink.say([&] { return closing_line(table); });
    const History& history = table.history;
    const int winner = table.decided() ? first_of(table.at.playing) : kBank;
    sink.add(Counts::kWinner, winner + 1);
    sink.add(Counts::kFinished, table.decided());
    sink.add(Counts::kTurns, history.turns);
    sink.add(Counts::kTurnsIfFinished, table.decided() ? history.turns : 0);
    sink.add(Counts::kRounds, std::min(table.at.round, game_.max_rounds));
    sink.add(Counts::kRolls, history.rolls);
    sink.add(Counts::kTrades, history.trades);
    for (const int seat : Members(table.at.playing)) {
      sink.add(counts_.net_worth + seat, net_worth_of(table, seat));
    }
    for (int deed = 0; deed < table.deeds.size(); ++deed) {
      sink.add(counts_.rent + deed, history.rent[deed]);
      sink.add(counts_.outlay + deed, history.outlay[deed]);
      sink.add(counts_.group_rent + table.deed(deed).group, history.rent[deed]);
      sink.add(counts_.group_outlay + table.deed(deed).group, history.outlay[deed]);
    }
    if (history.first_set == Deeds::kNone) return;
    sink.add(Counts::kAnySet, 1);
    sink.add(counts_.first_set + history.first_set, 1);
    sink.add(Counts::kAnySetWon, history.first_set_holder == winner);
    sink.add(counts_.first_set_won + history.first_set, history.first_set_holder == winner);
  }

 private:
  void pass_dice(Position& at) const {
    at.mover = (at.mover + 1) * int{at.mover + 1 != seats_};
    at.round += int{at.mover == game_.start.mover};
  }

  Monopoly game_;
  Players players_;
  Counts counts_;
  int seats_ = game_.seats();
  std::vector<Stop> track_ = track_of(game_);
};

}  // namespace alea::sim::monopoly
