#include "games/monopoly/position.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/monopoly/naming.hpp"

namespace alea::monopoly {
namespace {

Settings position_settings(const Settings& rules) {
  static const std::vector<Parameter> keys = {
      {.name = "seats", .type = Nested{}, .list = ListSize{2, kMostSeats}, .required = true},
      {.name = "next", .type = Whole{1, kMostSeats}, .fallback = 1},
      {.name = "pot", .type = Whole{0, kMostCash}},
  };
  return {keys, rules.at("position"), "key of a position"};
}

Settings seat_settings(const Value& table) {
  const ListSize any{0, kMostDeeds};
  static const std::vector<Parameter> keys = {
      {.name = "cash", .type = Whole{0, kMostCash}},
      {.name = "square", .type = Label{}, .fallback = 0},
      {.name = "tries", .type = Whole{0, 2}, .fallback = 0},
      {.name = "jail_cards", .type = Whole{0, 2 * kMostCards}, .fallback = 0},
      {.name = "owns", .type = Label{}, .fallback = Value::List(), .list = any},
      {.name = "mortgaged", .type = Label{}, .fallback = Value::List(), .list = any},
      {.name = "houses", .type = Nested{}, .fallback = Value()},
  };
  return {keys, table, "key of a seat"};
}

// Fills in a position seat by seat, and refuses what no game could have led to.
class PositionReader {
 public:
  PositionReader(const Deeds& deeds, Position& position) : deeds_(deeds), at_(position) {}

  void read_seat(int seat, const Settings& given) {
    Seat& own = at_.seats[seat];
    if (given.has("cash")) own.cash = given.get<Money>("cash");
    place_token(own, given);
    take_jail_cards(own, given);
    for (const char* key : {"owns", "mortgaged"}) {
      for (const Value& name : given.items(key)) {
        claim(seat, deeds_listed({name}, deeds_), name.place);
      }
    }
    at_.mortgaged |= deeds_listed(given.items("mortgaged"), deeds_);
    place_buildings(seat, given.at("houses"));
    for (const int street : Members(own.deeds & at_.built())) check_buildings(own, street, given);
  }

 private:
  void place_token(Seat& own, const Settings& given) const {
    own.square = square_named(given.text("square"), given.at("square").place, deeds_.board);
    const Board& board = deeds_.board;
    if (own.square < board.size() && board.squares[own.square].type == SquareType::go_to_jail) {
      given.refuse("square", "no token rests on this square; use square = \"In Jail\"");
    }
    own.tries = given.whole("tries");
    if (own.tries > 0 && own.square != deeds_.board.in_jail()) {
      given.refuse("tries", "'tries' counts failed rolls in jail; add square = \"In Jail\"");
    }
  }

  void take_jail_cards(Seat& own, const Settings& given) const {
    int wanted = given.whole("jail_cards");
    for (const int deck : {kChance, kChest}) {
      auto left = static_cast<int>(
          std::ranges::count(cards_of(deeds_.board, deck), Card::Effect::jail_free, &Card::effect));
      for (const Seat& seat : at_.seats) left -= seat.jail_cards[deck];
      wanted -= own.jail_cards[deck] = std::min(wanted, left);
    }
    if (wanted > 0) {
      given.refuse("jail_cards",
                   fmt::format("the decks have only {} left for this seat; give fewer",
                               counted(own.all_jail_cards(), "jail card")));
    }
  }

  void claim(int seat, DeedSet named, const Place& place) {
    for (const int deed : Members(named)) {
      if (at_.owner[deed] != kBank && at_.owner[deed] != seat) {
        throw InputError(place, fmt::format("seat {} owns {} already; give it to one seat",
                                            at_.owner[deed] + 1, deeds_[deed].name));
      }
      at_.set_owner(only(deed), seat, deeds_);
    }
  }

  // A street's own entry overrides its colour's, in whichever order they are written.
  void place_buildings(int seat, const Value& houses) {
    DeedSet named_alone = 0;
    for (const Value& entry : houses.entries()) {
      const DeedSet streets = deeds_named(entry.key, entry.key_place, deeds_);
      if (deeds_[first_of(streets)].type != SquareType::street) {
        throw InputError(entry.key_place, fmt::format("only streets take houses; move {} to 'owns'",
                                                      in_quotes(entry.key)));
      }
      claim(seat, streets, entry.key_place);
      const Value level = check({entry.key, Whole{0, kHotel}, {}, {}, {"hotel"}}, entry);
      const auto* count = level.as<std::int64_t>();
      for (const int street : Members(streets & ~named_alone)) {
        at_.set_level(street, count != nullptr ? static_cast<int>(*count) : kHotel, deeds_);
      }
      if (size_of(streets) == 1) named_alone |= streets;
    }
  }

  void check_buildings(const Seat& own, int street, const Settings& given) const {
    const Deed& deed = deeds_[street];
    const std::string& colour = deeds_.groups[deed.group].name;
    const auto refuse = [&](const std::string& need) {
      given.refuse("houses", fmt::format("buildings on {} need {}", deed.name, need));
    };
    if (!has(own.in_sets, street)) refuse(fmt::format("all of '{}'; add it to 'owns'", colour));
    if ((at_.mortgaged & deed.peers) != 0) {
      refuse(fmt::format("all of '{}' free of mortgages; remove one or the other", colour));
    }
    for (const int peer : Members(deed.peers)) {
      if (at_.level[peer] + 1 >= at_.level[street]) continue;
      refuse(fmt::format("every '{}' street within one house of it; spread them evenly", colour));
    }
    const bool hotel = at_.level[street] == kHotel;
    if ((hotel ? at_.hotels : at_.houses) < 0) {
      refuse(fmt::format("more {0} than the bank has; build fewer, or raise the rule '{0}'",
                         hotel ? "hotels" : "houses"));
    }
  }

  const Deeds& deeds_;
  Position& at_;
};

void read_position(const Settings& rules, int seats, const Deeds& deeds, Position& at) {
  const Settings given = position_settings(rules);
  if (const auto listed = std::ssize(given.items("seats")); listed != seats) {
    given.refuse("seats", fmt::format("the position has {0} seats and the study {1}; give 'seats' "
                                      "and 'players' {0} too, or leave them out",
                                      listed, seats));
  }
  at.mover = given.whole("next") - 1;
  if (at.mover >= seats) {
    given.refuse("next",
                 fmt::format("'next' must be a seat from 1 to {}; found {}", seats, at.mover + 1));
  }
  if (given.has("pot")) {
    if (!rules.flag("jackpot")) given.refuse("pot", "a 'pot' needs the rule jackpot = true");
    at.pot = given.get<Money>("pot");
  }
  PositionReader reader(deeds, at);
  for (int seat = 0; seat < seats; ++seat) {
    reader.read_seat(seat, seat_settings(given.items("seats")[seat]));
  }
}

}  // namespace

void Position::set_owner(DeedSet part, int seat, const Deeds& deeds) {
  const int first = first_of(part);
  const DeedSet colour = deeds[first].peers;
  if (owner[first] != kBank) {
    seats[owner[first]].deeds &= ~part;
    seats[owner[first]].in_sets &= ~colour;
  }
  for (const int deed : Members(part)) owner[deed] = static_cast<std::int16_t>(seat);
  split &= ~colour;
  if (seat == kBank) return;
  seats[seat].deeds |= part;
  if (deeds[first].type != SquareType::street) return;
  const DeedSet rest = colour & ~seats[seat].deeds;
  if (rest == 0) {
    seats[seat].in_sets |= colour;
  } else if (const int other = owner[first_of(rest)]; other != kBank) {
    split |= (rest & ~seats[other].deeds) == 0 ? colour : 0;
  }
}

Position starting_position(const Settings& rules, int seats, const Deeds& deeds) {
  Position at{.playing = only(seats) - 1,
              .houses = rules.whole("houses"),
              .hotels = rules.whole("hotels"),
              .pot = rules.flag("jackpot") ? rules.whole("jackpot_seed") : 0};
  at.owner.fill(kBank);
  for (const int seat : Members(at.playing))
    at.seats[seat].cash = rules.get<Money>("starting_cash");
  if (rules.has("position")) read_position(rules, seats, deeds, at);
  return at;
}

int seats_in_position(const Settings& rules) {
  if (!rules.has("position")) return 0;
  return static_cast<int>(position_settings(rules).items("seats").size());
}

}  // namespace alea::monopoly
