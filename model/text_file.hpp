#pragma once

#include <filesystem>
#include <string>

#include "alea/model/error.hpp"

namespace alea {

inline constexpr std::size_t kLargestInput = std::size_t{16} << 20U;

// The file's text as UTF-8, whether it was saved as UTF-8, with a byte-order mark, or as UTF-16.
// `named_at` is where the user gave the path.
std::string read_text_file(const std::filesystem::path& path, const Place& named_at = {});

}  // namespace alea
