#include "alea/model/board.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "alea/model/toml.hpp"
#include "built_in_boards.hpp"

namespace alea {
namespace {

constexpr std::size_t kMostSquares = 1000;
constexpr std::size_t kMostCards = 200;

// In the order of SquareType.
const Names& type_names() {
  static const Names names = {"street", "go",    "railroad", "utility",      "tax",
                              "chance", "chest", "jail",     "free-parking", "go-to-jail"};
  return names;
}

SquareType type_named(const std::string& name) {
  return static_cast<SquareType>(find_name(name, type_names()).value_or(0));
}

std::ptrdiff_t count_of(SquareType type, const Board& board) {
  return std::ranges::count(board.squares, type, &Square::type);
}

Square read_square(const Value& table) {
  static const std::array<Parameter, 2> keys = {{
      {.name = "name", .type = Text{}, .required = true},
      {.name = "type", .type = Word{}, .fallback = "street", .words = type_names()},
  }};
  const Settings square(keys, table, "key of a square");
  return {square.text("name"), type_named(square.text("type"))};
}

std::vector<Parameter> card_keys(const Board& board) {
  return {
      {.name = "name", .type = Text{}, .required = true},
      {.name = "copies", .type = Whole{1, kMostCards}, .fallback = 1},
      {.name = "move_to", .type = Whole{0, board.size() - 1}},
      {.name = "move_to_next", .type = Word{}, .words = type_names()},
      {.name = "move_back", .type = Whole{1, board.size() - 1}},
      {.name = "go_to_jail", .type = Flag{}, .fallback = false},
  };
}

Card read_card(const Settings& given, const Board& board) {
  Card card{.name = given.text("name")};
  const auto choose = [&](Card::Move move, std::string_view key) {
    if (card.move != Card::Move::none) {
      given.refuse(key,
                   "a card makes one move; keep one of 'move_to', 'move_to_next', "
                   "'move_back' and 'go_to_jail'");
    }
    card.move = move;
  };
  if (given.has("move_to")) {
    choose(Card::Move::to, "move_to");
    card.square = given.whole("move_to");
  }
  if (given.has("move_to_next")) {
    choose(Card::Move::to_next, "move_to_next");
    card.next = type_named(given.text("move_to_next"));
    if (count_of(card.next, board) == 0) {
      given.refuse("move_to_next",
                   fmt::format("no square has the type '{}'; add one or change the card",
                               given.text("move_to_next")));
    }
  }
  if (given.has("move_back")) {
    choose(Card::Move::back, "move_back");
    card.steps = given.whole("move_back");
  }
  if (given.flag("go_to_jail")) choose(Card::Move::to_jail, "go_to_jail");
  return card;
}

std::vector<Card> read_deck(const Settings& file, const std::string& name, const Board& board) {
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
  if (deck.empty() && count_of(type_named(name), board) > 0) {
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
  if (const auto jails = count_of(SquareType::jail, board); jails != 1) {
    file.refuse("squares",
                fmt::format("exactly one square must have type = \"jail\"; found {}", jails));
  }
  const auto jail = std::ranges::find(board.squares, SquareType::jail, &Square::type);
  board.jail = static_cast<int>(jail - board.squares.begin());
  board.chance = read_deck(file, "chance", board);
  board.chest = read_deck(file, "chest", board);
  return board;
}

}  // namespace

std::string Board::name_of(int square) const {
  return square == in_jail() ? "In Jail" : squares[square].name;
}

Parameter board_parameter() {
  Names names;
  for (const auto& [name, text] : kBuiltInBoards) names.emplace_back(name);
  return {.name = "board",
          .type = Document{},
          .fallback = "us",
          .help = "the board and its decks",
          .words = names};
}

Board read_board(const Value& rule) {
  if (const auto* wanted = rule.as<std::string>()) {
    for (const auto& [name, text] : kBuiltInBoards) {
      if (name == *wanted) return read_table(parse_toml(text, fmt::format("{}.toml", name)));
    }
  }
  return read_table(rule);
}

}  // namespace alea
