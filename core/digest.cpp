#include "core/digest.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <cmath>

#include "core/measures.hpp"

namespace alea {

Digest& Digest::add_real(double number) {
  return add(static_cast<std::uint64_t>(std::llround(number / kFixedPointUnit)));
}

Digest& Digest::add_bytes(std::span<const std::byte> bytes) {
  value_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), value_);
  return *this;
}

std::string Digest::text() const { return fmt::format("{:016x}", value_); }

}  // namespace alea
