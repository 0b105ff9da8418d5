#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace alea {

// Numbers strings of bytes 0, 1, 2, ... in the order met, as Interner does for states of one size.
class StateSet {
 public:
  static std::uint32_t hash_of(std::string_view state) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(state));
  }

  std::uint32_t number(std::string_view state, std::uint32_t hash);
  std::optional<std::uint32_t> find(std::string_view state) const;

  std::size_t size() const { return ends_.size() - 1; }
  std::size_t bytes() const { return bytes_.size(); }

  std::string_view operator[](std::size_t number) const {
    return std::string_view(bytes_).substr(ends_[number], ends_[number + 1] - ends_[number]);
  }

 private:
  static constexpr std::uint32_t kFree = ~0U;

  struct Slot {
    std::uint32_t number = kFree;
    std::uint32_t hash = 0;
  };

  std::size_t slot_of(std::string_view state, std::uint32_t hash) const;

  std::string bytes_;
  std::vector<std::size_t> ends_ = {0};
  std::vector<Slot> slots_ = std::vector<Slot>(64);
};

}  // namespace alea
