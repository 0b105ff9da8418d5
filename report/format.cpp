#include "report/format.hpp"

#include <filesystem>

#include "core/raw_bytes.hpp"
#include "io/json_output.hpp"
#include "report/render.hpp"

namespace alea {

std::optional<Format> format_of_path(const std::string& path) {
  const auto found = find_name(std::filesystem::path(path).extension().string(),
                               {".txt", ".json", ".csv", ".html"});
  return found ? std::optional(static_cast<Format>(*found)) : std::nullopt;
}

std::string render(const Result& result, Format format, bool all_rows) {
  if (format == Format::html) return replace_raw_bytes(render_page(result, all_rows));
  if (result.text) return *result.text;
  if (format == Format::json) return result_json(result);
  return format == Format::csv ? render_csv(result) : render_table(result, all_rows);
}

}  // namespace alea
