// A 64-bit fingerprint of some data, which is the same on every run and in every release.
#pragma once

#include <cstdint>
#include <ranges>
#include <span>
#include <string>

namespace alea {

class Digest {
 public:
  Digest& add(std::uint64_t number) { return add_all(std::span(&number, 1)); }

  // Rounds to the nearest 2^-32, the resolution at which games record real numbers.
  Digest& add_real(double number);

  template <std::ranges::contiguous_range Items>
    requires std::has_unique_object_representations_v<std::ranges::range_value_t<Items>>
  Digest& add_all(const Items& items) {
    return add_bytes(std::as_bytes(std::span(items)));
  }

  std::uint64_t value() const { return value_; }
  std::string text() const;  // 16 hexadecimal digits

 private:
  Digest& add_bytes(std::span<const std::byte> bytes);

  std::uint64_t value_ = 0;
};

}  // namespace alea
