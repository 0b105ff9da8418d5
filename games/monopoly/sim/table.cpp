#include "games/monopoly/sim/table.hpp"

namespace alea::sim::monopoly {
namespace {

Deck starting_deck(const Monopoly& game, int deck) {
  int held = 0;
  for (const Seat& seat : game.start.seats) held += seat.jail_cards[deck];
  return {cards_of(game.board(), deck), game.replace_cards ? 0 : held};
}

}  // namespace

Table::Table(const Monopoly& played, const Players& seated)
    : game(played),
      deeds(*played.deeds),
      players(seated),
      jail(deeds.board.in_jail()),
      at(played.start),
      decks{starting_deck(played, kChance), starting_deck(played, kChest)} {
  for (const Seat& seat : at.seats) {
    for (const int owned : Members(seat.deeds)) {
      history.outlay[owned] = deed(owned).price + (at.level[owned] * deed(owned).house_cost);
      revise_rents(deed(owned).peers & seat.deeds);
    }
    for (const int street : Members(seat.in_sets)) revise_rent_in_set(street);
  }
}

void Table::revise_rents(DeedSet held) {
  const int first = first_of(held);
  const Deed& any = deed(first);
  if (any.type == SquareType::utility) utilities_ |= held;
  const int stage = any.type == SquareType::street ? 0 : size_of(held) - 1;
  const int times = any.type == SquareType::street && held == any.peers ? 2 : 1;
  for (const int number : Members(held)) rents_[number] = times * deed(number).rents[stage];
}

void Table::reset_thresholds(int number) {
  reset_spending_threshold(at.owner[number]);
  if (!has(at.split, number)) return;
  const int owner = at.owner[number];
  thresholds.to_trade[owner] = 0;
  thresholds.to_trade[at.owner[first_of(deed(number).peers & ~at.seats[owner].deeds)]] = 0;
}

// A seat gives up either all that it has of a group, or nothing. So only the receiver's rents and
// thresholds change.
void Table::hand_over(DeedSet set, int to) {
  while (set != 0) {
    const int first = first_of(set);
    const DeedSet group = deed(first).peers;
    const bool was_a_set = at.owner[first] != kBank && (set & group) == group;
    at.set_owner(set & group, to, deeds);
    set &= ~group;
    if (to == kBank) continue;
    reset_thresholds(first);
    revise_rents(group & at.seats[to].deeds);
    if (has(at.seats[to].in_sets, first) && !was_a_set && !decided())
      note_set(deed(first).group, to);
  }
}

void Table::note_set(int colour, int seat) {
  say([&] {
    return fmt::format("  {} now has all of {}.", seat_text(seat), deeds.groups[colour].name);
  });
  if (history.first_set != Deeds::kNone) return;
  history.first_set = colour;
  history.first_set_holder = seat;
}

void Table::revise_rent_in_set(int street) {
  const int level = at.level[street];
  rents_[street] = deed(street).rents[level] * (1 + int{level == 0});
}

void Table::set_level(int street, int level) {
  const bool ran_short = at.houses == 0 || at.hotels == 0;
  at.set_level(street, level, deeds);
  revise_rent_in_set(street);
  reset_spending_threshold(at.owner[street]);
  if (!ran_short && at.houses != 0 && at.hotels != 0) return;
  for (const int seat : Members(at.playing)) reset_spending_threshold(seat);
}

void Table::set_mortgaged(int number, bool mortgaged) {
  at.mortgaged = (at.mortgaged & ~only(number)) | (mortgaged ? only(number) : 0);
  reset_thresholds(number);
}

void Table::return_jail_card(int seat) {
  const int deck = at.seats[seat].jail_cards[kChance] > 0 ? kChance : kChest;
  --at.seats[seat].jail_cards[deck];
  if (!game.replace_cards) decks[deck].take_back_jail_card();
}

std::string seat_text(int seat) { return fmt::format("Seat {}", seat + 1); }

std::string party_text(int party) {
  if (party >= 0) return fmt::format("seat {}", party + 1);
  return party == kBank ? "the bank" : "the jackpot";
}

std::string money_text(Money amount) { return with_commas(static_cast<std::uint64_t>(amount)); }

}  // namespace alea::sim::monopoly
