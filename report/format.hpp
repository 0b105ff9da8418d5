// A result in any of its formats.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/result/result.hpp"

namespace alea {

enum class Format : std::uint8_t { table, json, csv, html };

inline Names format_names() { return {"table", "json", "csv", "html"}; }

// By its extension.
std::optional<Format> format_of_path(const std::string& path);

// `all_rows` keeps it from condensing long distributions.
std::string render(const Result& result, Format format, bool all_rows = false);

}  // namespace alea
