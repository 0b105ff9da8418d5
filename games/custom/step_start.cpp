// The bytes of a later part are a mark, a 128-bit digest, the step's number, the number of moves,
// the moves, and the state.
#include "games/custom/step_start.hpp"

#include <cstring>

#include "core/digest.hpp"

namespace alea {
namespace {

// Neither a packed state nor a step's number starts so.
constexpr std::string_view kPartMark = "\xff\xff\xff\xff";
constexpr std::size_t kBytesOfAKey = kPartMark.size() + (2 * sizeof(std::uint64_t));

void append_number(std::string& bytes, auto number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

int take_number(std::string_view& bytes) {
  int number = 0;
  std::memcpy(&number, bytes.data(), sizeof number);
  bytes.remove_prefix(sizeof number);
  return number;
}

}  // namespace

std::string_view StepStart::key_of_part(std::string_view bytes, Listing listing) {
  return bytes.substr(0, listing.splits_steps && bytes.starts_with(kPartMark) ? kBytesOfAKey : 0);
}

StepStart StepStart::of(std::string_view bytes, Listing listing) {
  StepStart start;
  if (!key_of_part(bytes, listing).empty()) {
    bytes.remove_prefix(kBytesOfAKey);
    start.number = take_number(bytes);
    start.moves.resize(take_number(bytes));
    for (int& move : start.moves) move = take_number(bytes);
  } else if (listing.limit == StepLimit::in_state && !bytes.empty()) {
    start.number = take_number(bytes);
  }
  start.state = bytes;
  return start;
}

std::string StepStart::bytes(Listing listing) const {
  std::string all;
  if (listing.limit == StepLimit::in_state && !state.empty()) append_number(all, number);
  return all.append(state);
}

std::string StepStart::bytes_of_part(std::string_view fingerprint) const {
  std::string all(kPartMark);
  for (const std::uint64_t half : {0, 1})
    append_number(
        all,
        Digest().add(half).add(number).add(state.empty() ? 0 : 1).add_all(fingerprint).value());
  append_number(all, number);
  append_number(all, static_cast<int>(moves.size()));
  for (const int move : moves) append_number(all, move);
  return all.append(state);
}

}  // namespace alea
