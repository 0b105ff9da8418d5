#include "alea/model/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "alea/model/decks.hpp"
#include "alea/model/toml.hpp"
#include "built_in_boards.hpp"

namespace alea {
namespace {

constexpr std::size_t kMostSquares = 1000;

// The keys of money that a square of this type has.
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

std::ptrdiff_t Board::count_of(SquareType type) const {
  return std::ranges::count(squares, type, &Square::type);
}

std::string Board::name_of(int square) const {
  return square == in_jail() ? "In Jail" : squares[square].name;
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
