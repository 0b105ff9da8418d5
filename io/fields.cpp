#include "io/fields.hpp"

#include <fmt/format.h>

#include "core/toml.hpp"
#include "core/words.hpp"

namespace alea {

Value parse_fields(const std::string& text, const Place& place) {
  constexpr std::string_view kSeparators = " \t\n,;";
  Value table;
  table.place = place;
  // A field's value runs up to the name before the next `=`.
  Names pieces = split(text, '=');
  std::string name(trim(pieces[0]));
  if (pieces.size() == 1 && !name.empty()) {
    throw InputError(place,
                     fmt::format("expected fields such as 'dice=[4,4] rolls_left=1'; found {}",
                                 in_quotes(text)));
  }
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    std::string_view piece = trim(pieces[i]);
    const std::size_t cut =
        i + 1 < pieces.size() ? piece.find_last_of(kSeparators) + 1 : piece.size();
    const std::string next_name(piece.substr(cut));
    piece = piece.substr(0, cut);
    piece = piece.substr(0, piece.find_last_not_of(kSeparators) + 1);
    if (table.find(name) != nullptr) {
      throw InputError(place, fmt::format("{} is given twice; keep one", in_quotes(name)));
    }
    const bool bare_list = !piece.starts_with('[') && piece.find(',') != std::string_view::npos;
    table.set(name, parse_typed_value(bare_list ? fmt::format("[{}]", piece) : piece, place));
    name = next_name;
  }
  return table;
}

}  // namespace alea
