#include "games/monopoly/naming.hpp"

#include <fmt/format.h>

#include "core/numbers.hpp"

namespace alea::monopoly {
namespace {

enum class Fit : std::uint8_t { none, start, first_words, whole };

Fit fit_of(const std::string& letters, const std::string& name) {
  if (letters.empty() || !letters_of(name).starts_with(letters)) return Fit::none;
  if (letters_of(name) == letters) return Fit::whole;
  std::string first_words;
  for (const std::string& word : split(name, ' ')) {
    first_words += letters_of(word);
    if (first_words == letters) return Fit::first_words;
  }
  return Fit::start;
}

std::size_t pick(const std::string& name, const Place& place, const Names& known,
                 std::string_view what) {
  Fit best = Fit::start;
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < known.size(); ++i) {
    const Fit fit = fit_of(letters_of(name), known[i]);
    if (fit > best) found.clear();
    if (fit >= best) found.push_back(i);
    best = std::max(best, fit);
  }
  if (found.empty()) throw InputError(place, unknown_name(what, name, known));
  if (found.size() == 1) return found[0];
  if (best == Fit::whole) {
    throw InputError(
        place, fmt::format("{} squares are called {}; give the number of one, counting Go as 0",
                           found.size(), in_quotes(name)));
  }
  Names meanings;
  for (const std::size_t i : found) meanings.push_back(known[i]);
  throw InputError(place, fmt::format("{} could be {}; give the whole name or the square's number",
                                      in_quotes(name), join_last(meanings, "or")));
}

}  // namespace

int square_named(const std::string& name, const Place& place, const Board& board) {
  if (const auto number = parse_whole(name)) {
    if (*number >= 0 && *number <= board.in_jail()) return static_cast<int>(*number);
    throw InputError(place, fmt::format("there is no square {}; give one from 0 to {} (In Jail)",
                                        *number, board.in_jail()));
  }
  Names names = names_of(board.squares);
  if (same_name(trim(name), "jail") && !find_name("jail", names)) return board.in_jail();
  names.push_back(board.name_of(board.in_jail()));
  return static_cast<int>(pick(name, place, names, "square"));
}

DeedSet deeds_named(const std::string& name, const Place& place, const Deeds& deeds) {
  if (parse_whole(name)) {
    const int square = square_named(name, place, deeds.board);
    const int deed = square < deeds.board.size() ? deeds.on_square[square] : Deeds::kNone;
    if (deed != Deeds::kNone) return only(deed);
    throw InputError(place, fmt::format("square {} is {}, which nobody can own; name a property",
                                        square, deeds.board.name_of(square)));
  }
  Names names = names_of(deeds.groups);
  for (const Deed& deed : deeds.all) names.push_back(deed.name);
  const std::size_t found = pick(name, place, names, "colour or property");
  const std::size_t groups = deeds.groups.size();
  return found < groups ? deeds.groups[found].deeds : only(static_cast<int>(found - groups));
}

DeedSet deeds_listed(const Value::List& names, const Deeds& deeds) {
  DeedSet set = 0;
  for (const Value& name : names) {
    set |= deeds_named(std::get<std::string>(name.data), name.place, deeds);
  }
  return set;
}

}  // namespace alea::monopoly
