#include "alea/model/decks.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace alea {
namespace {

// In the order of Card::Move and of Card::Effect, which both start with `none`.
Names move_keys() { return {"", "move_to", "move_to_next", "move_back", "go_to_jail"}; }

Names effect_keys() {
  return {"", "collect", "pay", "collect_from_each", "pay_each", "repairs", "jail_free"};
}

std::vector<Parameter> card_keys(const Board& board) {
  const Whole amount{0, kMostAmount};
  return {
      {.name = "name", .type = Text{}, .required = true},
      {.name = "copies", .type = Whole{1, kMostCards}, .fallback = 1},
      {.name = "move_to", .type = Whole{0, board.size() - 1}},
      {.name = "move_to_next", .type = Word{}, .words = square_type_names()},
      {.name = "move_back", .type = Whole{1, board.size() - 1}},
      {.name = "go_to_jail", .type = Flag{}},
      {.name = "salary", .type = Flag{}},
      {.name = "rent_times", .type = Whole{0, 100}},
      {.name = "roll_times", .type = Whole{1, kMostAmount}},
      {.name = "collect", .type = amount},
      {.name = "pay", .type = amount},
      {.name = "collect_from_each", .type = amount},
      {.name = "pay_each", .type = amount},
      {.name = "repairs", .type = amount, .list = ListSize{2, 2}},
      {.name = "jail_free", .type = Flag{}},
  };
}

// The key that says what the card does; empty if it does nothing.
std::string action_of(const Settings& given) {
  std::string action;
  for (const Value& entry : given.values().entries()) {
    const bool acts = find_name(entry.key, move_keys()) || find_name(entry.key, effect_keys());
    if (!acts || (entry.as<bool>() != nullptr && !*entry.as<bool>())) continue;
    if (!action.empty()) {
      given.refuse(entry.key, fmt::format("a card does one thing; keep either '{}' or '{}'", action,
                                          entry.key));
    }
    action = entry.key;
  }
  return action;
}

void read_move(const Settings& given, const Board& board, Card& card) {
  if (card.move == Card::Move::to) card.square = given.whole("move_to");
  if (card.move == Card::Move::back) card.steps = given.whole("move_back");
  if (card.move != Card::Move::to_next) return;
  card.next = given.choice<SquareType>("move_to_next", square_type_names());
  if (board.count_of(card.next) == 0) {
    given.refuse("move_to_next",
                 fmt::format("no square has the type '{}'; add one or change the card",
                             given.text("move_to_next")));
  }
}

void read_terms_of_move(const Settings& given, Card& card) {
  const bool arrives = card.move != Card::Move::none && card.move != Card::Move::to_jail;
  for (const char* key : {"salary", "rent_times", "roll_times"}) {
    if (arrives || !given.has(key)) continue;
    given.refuse(key, fmt::format("'{}' goes with 'move_to', 'move_to_next' or 'move_back'; add "
                                  "one of them, or remove it",
                                  key));
  }
  if (given.has("rent_times") && given.has("roll_times")) {
    given.refuse("roll_times", "a card sets the rent one way; keep 'rent_times' or 'roll_times'");
  }
  if (given.has("salary")) card.pays_salary = given.flag("salary");
  if (given.has("rent_times")) card.rent_times = given.whole("rent_times");
  if (given.has("roll_times")) card.roll_times = given.whole("roll_times");
}

Card read_card(const Settings& given, const Board& board) {
  const std::string action = action_of(given);
  Card card{.name = given.text("name"),
            .move = static_cast<Card::Move>(find_name(action, move_keys()).value_or(0)),
            .effect = static_cast<Card::Effect>(find_name(action, effect_keys()).value_or(0))};
  read_move(given, board, card);
  read_terms_of_move(given, card);
  if (card.effect == Card::Effect::repairs) {
    card.amount = given.wholes(action)[0];
    card.per_hotel = given.wholes(action)[1];
  } else if (card.effect != Card::Effect::none && card.effect != Card::Effect::jail_free) {
    card.amount = given.whole(action);
  }
  return card;
}

}  // namespace

std::vector<Card> read_deck(const Settings& file, SquareType type, const Board& board) {
  const std::string& name = square_type_names()[static_cast<std::size_t>(type)];
  std::vector<Card> deck;
  if (file.has(name)) {
    const std::vector<Parameter> keys = card_keys(board);
    for (const Value& table : file.items(name)) {
      const Settings given(keys, table, "key of a card");
      deck.insert(deck.end(), given.whole("copies"), read_card(given, board));
    }
  }
  if (deck.size() > kMostCards) {
    file.refuse(name, fmt::format("the '{}' deck has {} cards; the limit is {}", name, deck.size(),
                                  kMostCards));
  }
  if (deck.empty() && board.count_of(type) > 0) {
    file.refuse("squares", fmt::format("a square has the type '{0}' but that deck has no cards; "
                                       "add {0} = [{{ name = \"...\" }}]",
                                       name));
  }
  return deck;
}

}  // namespace alea
