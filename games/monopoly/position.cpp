#include "alea/model/games/monopoly/position.hpp"

namespace alea::monopoly {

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

}  // namespace alea::monopoly
