#pragma once

#include <filesystem>
#include <string>

#include "core/error.hpp"

namespace alea {

inline constexpr std::size_t kLargestInput = std::size_t{16} << 20U;

// The file's text as UTF-8, whether it was saved as UTF-8, with a byte-order mark, or as UTF-16.
// `named_at` is where the user gave the path. JSON, which programs write, may have its own limit.
std::string read_text_file(const std::filesystem::path& path, const Place& named_at = {},
                           std::size_t largest_json = kLargestInput,
                           std::size_t largest_other = kLargestInput);

// The same, for bytes that have been read.
std::string decode_text(std::string bytes, const std::string& source);

bool is_json(std::string_view text);

}  // namespace alea
