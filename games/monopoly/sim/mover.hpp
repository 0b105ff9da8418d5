// The part of a turn that needs dice: rolling, jail, moving and drawing cards.
#pragma once

#include "games/monopoly/sim/debts.hpp"
#include "games/monopoly/sim/market.hpp"
#include "games/monopoly/sim/squares.hpp"
#include "sim/dice.hpp"
#include "sim/rules.hpp"

namespace alea::sim::monopoly {

inline constexpr int kSides = 6;
inline constexpr int kMostRolls = 3;  // per turn; also the limit on doubles and on tries in jail

// The board as a moving token meets it, laid out so that a move is one look-up.
struct Stop {
  Money salary;  // for every time that Go was passed or reached
  int square;
  int deed;
  SquareType type;
};

// Indexed by the starting square plus the steps taken, which are at most a roll or a lap.
std::vector<Stop> track_of(const Monopoly& game);

// What the mover needs of the rules, laid out for speed.
struct Layout {
  const Stop* track;
  int landings;  // the variable of square 0
};

template <class Dice, class Sink>
class Mover {
 public:
  Mover(Table& table, Layout layout, Dice& dice, Sink& sink)
      : table_(table),
        layout_(layout),
        seat_(table.at.mover),
        own_(table.at.seats[seat_]),
        dice_(dice),
        sink_(sink) {}

  [[gnu::always_inline]] void take_turn() {
    if (table_.in_jail(seat_) && !copy().buys_way_out()) return copy().try_for_doubles();
    for (int rolls = 1;; ++rolls) {
      const Roll roll = roll_dice();
      if (rolls * int{roll.is_double} == kMostRolls) {
        sink_.say([] { return "  That is a third double."; });
        go_to_jail();
      } else {
        move_by(roll);
      }
      count_landing();
      if (!roll.is_double || table_.in_jail(seat_) || !table_.plays(seat_) || table_.decided()) {
        return;
      }
    }
  }

 private:
  struct Roll {
    std::uint8_t sum;
    bool is_double;
  };

  // By the outcome of two dice.
  static constexpr auto kRolls = [] {
    std::array<Roll, std::size_t{kSides} * kSides> rolls{};
    for (int outcome = 0; Roll& roll : rolls) {
      const int first = (outcome / kSides) + 1;
      const int second = (outcome % kSides) + 1;
      roll = {static_cast<std::uint8_t>(first + second), first == second};
      ++outcome;
    }
    return rolls;
  }();

  const Board& board() const { return table_.deeds.board; }

  Roll roll_dice() {
    const std::uint32_t outcome = dice_.roll(handful(2, kSides));
    sink_.say([=] {
      return fmt::format("  Rolls {} and {}.", (outcome / kSides) + 1, (outcome % kSides) + 1);
    });
    return kRolls[outcome];
  }

  void count_landing() {
    ++table_.history.rolls;
    sink_.add(layout_.landings + own_.square, 1);
  }

  bool buys_way_out() {
    const Money fine = table_.game.jail_fine;
    const bool can =
        own_.all_jail_cards() > 0 || own_.cash >= fine || liquidation_value(table_, seat_) >= fine;
    if (!can || !table_.players[seat_].leaves_jail(table_.at, fine)) return false;
    pay_way_out_of_jail(table_, seat_);
    leave_jail();
    return true;
  }

  void try_for_doubles() {
    const Roll roll = roll_dice();
    if (roll.is_double || (++own_.tries == kMostRolls && pay_way_out_of_jail(table_, seat_))) {
      if (roll.is_double) sink_.say([] { return "  Leaves jail on the double."; });
      leave_jail();
      move_by(roll);
    }
    count_landing();
  }

  void leave_jail() {
    own_.square = board().jail;
    own_.tries = 0;
  }

  void go_to_jail() {
    sink_.say([] { return "  Goes to jail."; });
    own_.square = table_.jail;
  }

  // The rarer moves are made by a copy, so that this mover's address is never taken and its fields
  // can stay in registers.
  Mover copy() const { return *this; }

  [[gnu::always_inline]] void move_by(Roll roll) {
    const Stop& stop = advance(roll.sum, true);
    if (stop.deed != Deeds::kNone) return visit(stop.deed, roll, nullptr);
    copy().follow(stop, roll);
  }

  const Stop& advance(int steps, bool pays_salary) {
    const Stop& stop = layout_.track[own_.square + steps];
    const Money salary = pays_salary ? stop.salary : 0;
    own_.square = stop.square;
    own_.cash += salary;
    table_.bank -= salary;
    sink_.say([&] { return arrival_text(board(), stop.square, salary); });
    return stop;
  }

  // From a square that nobody can own, through any cards that move the token on.
  void follow(const Stop& first, Roll roll) {
    const Card* card = arrive(first);
    for (std::int64_t moves = 0; card != nullptr; ++moves) {
      if (moves == kLongestGame) refuse_endless_game();
      if (card->move == Card::Move::to_jail) return go_to_jail();
      const Stop& stop =
          advance(steps_of(*card), card->pays_salary && card->move != Card::Move::back);
      if (stop.deed != Deeds::kNone) return visit(stop.deed, roll, card);
      card = arrive(stop);
    }
  }

  // Going back is going most of the way round, with no salary.
  int steps_of(const Card& card) const {
    if (card.move == Card::Move::back) return board().size() - card.steps;
    if (card.move == Card::Move::to) {
      return card.square - own_.square + (card.square < own_.square ? board().size() : 0);
    }
    int steps = 1;
    while (layout_.track[own_.square + steps].type != card.next) ++steps;
    return steps;
  }

  // Returns a card that moves the token on, if it draws one.
  const Card* arrive(const Stop& stop) {
    using enum SquareType;
    if (stop.type == chance || stop.type == chest)
      return draw(stop.type == chance ? kChance : kChest);
    if (stop.type == go_to_jail) this->go_to_jail();
    if (stop.type == tax) pay_tax(table_, seat_, board().squares[stop.square].tax.value_or(0));
    if (table_.game.jackpot && stop.type == free_parking) collect_jackpot(table_, seat_);
    return nullptr;
  }

  [[gnu::always_inline]] void visit(int deed, Roll roll, const Card* led_by) {
    const int owner = table_.at.owner[deed];
    if (owner == kBank) return offer_deed(table_, seat_, deed);
    const bool excused = !table_.game.rent_in_jail && table_.in_jail(owner);
    const bool due = (owner != seat_) & !has(table_.at.mortgaged, deed) & !excused;
    Money rent = table_.rent_of(deed, roll.sum) * Money{due};
    if (led_by != nullptr && due) rent = rent_set_by(*led_by, rent);
    if (rent > 0) sink_.say([&] { return debt_text(seat_, owner, rent, " in rent"); });
    pay_rent(table_, seat_, deed, rent);
  }

  Money rent_set_by(const Card& card, Money usual) {
    if (card.roll_times == 0) return card.rent_times * usual;
    const int first = dice_.roll_aside(kSides);
    const int second = dice_.roll_aside(kSides);
    sink_.say([=] { return fmt::format("  Rolls {} and {} for the rent.", first, second); });
    return Money{card.roll_times} * (first + second);
  }

  const Card* draw(int name) {
    Deck& deck = table_.decks[name];
    if (deck.size() == 0) return nullptr;
    int number = 0;
    if (table_.game.replace_cards) {
      number = dice_.roll_aside(deck.size()) - 1;
    } else {
      number = deck.draw(deck.unseen() > 0 ? dice_.roll_aside(deck.unseen()) - 1 : 0);
    }
    const Card& card = cards_of(board(), name)[number];
    sink_.say([&] { return fmt::format("  Draws \"{}\".", card.name); });
    if (card.move != Card::Move::none) return &card;
    obey(table_, seat_, card, name);
    return nullptr;
  }

  Table& table_;
  Layout layout_;
  int seat_;
  Seat& own_;
  Dice& dice_;
  Sink& sink_;
};

}  // namespace alea::sim::monopoly
