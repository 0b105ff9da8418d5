#include "games/monopoly/deeds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

namespace alea::monopoly {
namespace {

bool is_for_sale(const Square& square) {
  return square.type == SquareType::street || square.type == SquareType::railroad ||
         square.type == SquareType::utility;
}

[[noreturn]] void refuse_lack(const Square& square, std::string_view example) {
  throw InputError(square.place, fmt::format("a whole game needs a '{}' for {}; add one, like {}",
                                             example.substr(0, example.find(' ')),
                                             in_quotes(square.name), example));
}

std::string group_name(const Square& square) {
  if (square.type != SquareType::street) {
    return square_type_names()[static_cast<std::size_t>(square.type)];
  }
  if (square.colour.empty()) refuse_lack(square, "colour = \"red\"");
  // A colour is part of metrics' names, and stands beside squares' numbers in lists.
  std::string name = square.colour;
  std::ranges::replace(name, ' ', '-');
  const auto is_plain = [](unsigned char byte) {
    return byte > 127 || std::isalnum(byte) != 0 || byte == '-' || byte == '_';
  };
  if (!std::ranges::all_of(name, is_plain) || static_cast<unsigned char>(name[0]) < 'A' ||
      find_name(name, {"railroad", "utility", "all", "candidate"})) {
    throw InputError(square.place, fmt::format("{} cannot name a colour; use a word of its own, "
                                               "like \"red\" or \"dark-blue\"",
                                               in_quotes(square.colour)));
  }
  return name;
}

void check_rents(const Square& square, const Board& board) {
  const bool is_street = square.type == SquareType::street;
  if (square.rents.empty()) {
    refuse_lack(square, is_street ? "rent = [2, 10, 30, 90, 160, 250]" : "rent = [25, 50]");
  }
  const std::ptrdiff_t wanted = is_street ? kHotel + 1 : board.count_of(square.type);
  if (is_street ? std::ssize(square.rents) == wanted : std::ssize(square.rents) >= wanted) return;
  throw InputError(square.place,
                   fmt::format("the 'rent' of {} has {}; give {}: {}", in_quotes(square.name),
                               counted(square.rents.size(), "value"), wanted,
                               is_street ? "bare, with one to four houses, and with a hotel"
                                         : "one for each number of its kind that can be held"));
}

Deed deed_of(const Board& board, int index) {
  const Square& square = board.squares[index];
  if (!square.price) refuse_lack(square, "price = 100");
  const Money price = *square.price;
  const Money mortgage = square.mortgage.value_or(price / 2);
  check_rents(square, board);
  if (mortgage > price) {
    throw InputError(
        square.place,
        fmt::format("the 'mortgage' of {} is above its 'price'; lower it", in_quotes(square.name)));
  }
  if (square.type == SquareType::street && !square.house_cost)
    refuse_lack(square, "house_cost = 50");
  return {.name = square.name,
          .square = index,
          .type = square.type,
          .price = price,
          .mortgage = mortgage,
          .interest = (mortgage + 9) / 10,
          .house_cost = square.house_cost.value_or(0),
          .rents = square.rents};
}

void check_layout(const Board& board) {
  for (int index = 0; index < board.size(); ++index) {
    const Square& square = board.squares[index];
    if (square.type == SquareType::tax && !square.tax) refuse_lack(square, "tax = 200");
    if ((square.type == SquareType::go) == (index == 0)) continue;
    throw InputError(square.place,
                     "in a whole game the first square, and no other, has type = \"go\"");
  }
  if (const auto count = std::ranges::count_if(board.squares, is_for_sale); count > kMostDeeds) {
    throw InputError(board.squares[0].place,
                     fmt::format("this board has {} properties, and a whole game's limit is {}",
                                 count, kMostDeeds));
  }
}

std::vector<Group> groups_of(const std::vector<Deed>& deeds, const Board& board) {
  std::vector<Group> groups;
  for (int deed = 0; deed < std::ssize(deeds); ++deed) {
    const Square& square = board.squares[deeds[deed].square];
    const std::string name = group_name(square);
    const std::size_t group = find_name(name, names_of(groups)).value_or(groups.size());
    if (group == groups.size()) groups.push_back({name, 0, square.type == SquareType::street});
    groups[group].deeds |= only(deed);
  }
  std::ranges::stable_partition(groups, &Group::is_colour);
  return groups;
}

}  // namespace

Deeds::Deeds(Board priced) : board(std::move(priced)), on_square(board.size(), kNone) {
  check_layout(board);
  for (int square = 0; square < board.size(); ++square) {
    if (!is_for_sale(board.squares[square])) continue;
    on_square[square] = size();
    all.push_back(deed_of(board, square));
  }
  groups = groups_of(all, board);
  colours = static_cast<int>(std::ranges::count(groups, true, &Group::is_colour));
  for (int group = 0; group < std::ssize(groups); ++group) {
    for (const int deed : Members(groups[group].deeds)) {
      all[deed].group = group;
      all[deed].peers = groups[group].deeds;
    }
  }
}

Names Deeds::names_in(DeedSet set) const {
  Names names;
  for (const int deed : Members(set)) names.push_back(all[deed].name);
  return names;
}

}  // namespace alea::monopoly
