#include "alea/model/games/own/states.hpp"

#include <utility>

namespace alea {

std::size_t StateSet::slot_of(std::string_view state, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    if (slot.number == kFree || (slot.hash == hash && (*this)[slot.number] == state)) return at;
  }
}

std::uint32_t StateSet::number(std::string_view state, std::uint32_t hash) {
  Slot& slot = slots_[slot_of(state, hash)];
  if (slot.number != kFree) return slot.number;
  const auto fresh = static_cast<std::uint32_t>(size());
  slot = {fresh, hash};
  ends_.push_back(bytes_.append(state).size());
  if (2 * size() > slots_.size()) {
    for (const Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (old.number != kFree) slots_[slot_of((*this)[old.number], old.hash)] = old;
    }
  }
  return fresh;
}

std::optional<std::uint32_t> StateSet::find(std::string_view state) const {
  const Slot& slot = slots_[slot_of(state, hash_of(state))];
  return slot.number != kFree ? std::optional(slot.number) : std::nullopt;
}

}  // namespace alea
