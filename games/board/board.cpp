#include "games/board/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "built_in_boards.hpp"
#include "core/toml.hpp"

namespace alea {
namespace {

constexpr std::size_t kMostSquares = 1000;

// The keys for prices and rents that a square of this type may have.
Names money_keys(SquareType type) {
  if (type == SquareType::street) return {"colour", "price", "rent", "house_cost", "mortgage"};
  if (type == SquareType::railroad || type == SquareType::utility) {
    return {"price", "rent", "mortgage"};
  }
  return type == SquareType::tax ? Names{"tax"} : Names();
}

void refuse_foreign_keys(const Settings& square, SquareType type) {
  for (const Value& entry : square.values().entries()) {
    if (find_name(entry.key, {"name", "type"}) || find_name(entry.key, money_keys(type))) continue;
    square.refuse(entry.key, fmt::format("a square of the type '{}' has no '{}'; remove it, or "
                                         "change the type",
                                         square.text("type"), entry.key));
  }
}

Square read_square(const Value& table) {
  static const std::vector<Parameter> keys = {
      {.name = "name", .type = Text{}, .required = true},
      {.name = "type", .type = Word{}, .fallback = "street", .words = square_type_names()},
      {.name = "colour", .type = Text{}},
      {.name = "price", .type = Whole{1, kMostAmount}},
      {.name = "rent", .type = Whole{0, kMostAmount}, .list = ListSize{1, kMostSquares}},
      {.name = "house_cost", .type = Whole{1, kMostAmount}},
      {.name = "mortgage", .type = Whole{0, kMostAmount}},
      {.name = "tax", .type = Whole{0, kMostAmount}},
  };
  const Settings given(keys, table, "key of a square");
  const auto amount = [&](std::string_view key) {
    return given.has(key) ? std::optional(given.get<Money>(key)) : std::nullopt;
  };
  Square square{.name = given.text("name"),
                .type = given.choice<SquareType>("type", square_type_names()),
                .place = table.place,
                .colour = given.has("colour") ? std::string(trim(given.text("colour"))) : "",
                .price = amount("price"),
                .mortgage = amount("mortgage"),
                .house_cost = amount("house_cost"),
                .tax = amount("tax")};
  refuse_foreign_keys(given, square.type);
  if (given.has("rent")) std::ranges::copy(given.wholes("rent"), std::back_inserter(square.rents));
  return square;
}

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

// The deck that squares of this type draw from. The board's squares must have been read.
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

Board read_table(const Value& table) {
  static const std::array<Parameter, 3> keys = {{
      {.name = "squares", .type = Nested{}, .list = ListSize{2, kMostSquares}, .required = true},
      {.name = "chance", .type = Nested{}, .list = ListSize{0, kMostCards}},
      {.name = "chest", .type = Nested{}, .list = ListSize{0, kMostCards}},
  }};
  const Settings file(keys, table, "key of a board");
  Board board;
  for (const Value& square : file.items("squares")) board.squares.push_back(read_square(square));
  if (const auto jails = board.count_of(SquareType::jail); jails != 1) {
    file.refuse("squares",
                fmt::format("exactly one square must have type = \"jail\"; found {}", jails));
  }
  const auto jail = std::ranges::find(board.squares, SquareType::jail, &Square::type);
  board.jail = static_cast<int>(jail - board.squares.begin());
  board.chance = read_deck(file, SquareType::chance, board);
  board.chest = read_deck(file, SquareType::chest, board);
  return board;
}

}  // namespace

const Names& square_type_names() {
  static const Names names = {"street", "go",    "railroad", "utility",      "tax",
                              "chance", "chest", "jail",     "free-parking", "go-to-jail"};
  return names;
}

std::vector<Spot> Board::spots() const {
  std::vector<Spot> all;
  all.reserve(squares.size() + 1);
  for (const Square& square : squares) all.push_back({square.name, square.colour});
  all.push_back({.name = name_of(in_jail()), .beside = jail});
  return all;
}

Parameter board_parameter() {
  Names names;
  for (const auto& [name, text] : kBuiltInBoards)
    names.emplace_back(name.substr(0, name.find('.')));
  return {.name = "board",
          .type = Document{},
          .fallback = "us",
          .help = "the board and its decks",
          .words = names};
}

Board read_board(const Value& rule) {
  if (const auto* wanted = rule.as<std::string>()) {
    for (const auto& [name, text] : kBuiltInBoards) {
      if (name == *wanted + ".toml") return read_table(parse_toml(text, std::string(name)));
    }
  }
  return read_table(rule);
}

}  // namespace alea
