#include "core/hand.hpp"

#include <cmath>

#include "core/words.hpp"

namespace alea {

std::string to_string(const Hand& hand) {
  Names faces;
  for (const int face : hand) faces.push_back(std::to_string(face));
  return faces.empty() ? "nothing" : join(faces, "-");
}

double HandIndex::count(int dice, int sides) {
  double hands = 1;
  for (int i = 1; i <= dice; ++i) hands = hands * (sides - 1 + i) / i;
  return std::round(hands);
}

HandIndex::HandIndex(int dice, int sides) : sides_(sides), first_{0} {
  for (int size = 0; size <= dice; ++size) {
    first_.push_back(first_.back() + static_cast<std::uint32_t>(count(size, sides)));
  }
  for (int position = 0; position < dice; ++position) {
    for (int face = 1; face <= sides; ++face) {
      steps_.push_back(static_cast<std::uint32_t>(count(position + 1, face - 1)));
    }
  }
}

Hand HandIndex::hand(std::uint32_t number) const {
  int size = 0;
  while (first(size + 1) <= number) ++size;
  std::uint32_t rank = number - first(size);
  Hand hand;
  int face = sides_;
  for (int position = size - 1; position >= 0; --position) {
    while (step(position, face) > rank) --face;
    rank -= step(position, face);
    hand.add(face);
  }
  return hand;
}

}  // namespace alea
