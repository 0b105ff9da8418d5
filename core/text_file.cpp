#include "core/text_file.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "core/words.hpp"

namespace alea {
namespace {

// Works on undecoded UTF-8 or UTF-16.
bool starts_as_json(std::string_view bytes) {
  using namespace std::string_view_literals;
  const std::size_t first = bytes.find_first_not_of("\0 \t\r\n\xEF\xBB\xBF\xFE\xFF"sv);
  return first != std::string_view::npos && bytes[first] == '{';
}

// Text that starts with an ASCII character shows its byte order even without a mark.
const char* wide_encoding(const std::string& bytes) {
  if (bytes.size() < 2) return nullptr;
  if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)) return "UTF-16BE";
  return nullptr;
}

std::string to_utf8(std::string bytes, const char* encoding, const std::string& source) {
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) != -1) {
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
  }
  if (in_left > 0) {
    throw InputError({source}, "this is neither UTF-8 nor UTF-16 text; save it as UTF-8");
  }
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace

std::string read_text_file(const std::filesystem::path& path, const Place& named_at,
                           std::size_t largest_json, std::size_t largest_other) {
  const auto unreadable = [&](const std::string& why) {
    return InputError(named_at, fmt::format("cannot read '{}': {}", path.string(), why));
  };
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    throw unreadable("it is a folder; name a file in it");
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) throw unreadable(std::generic_category().message(errno) + "; check the path");

  const bool has_a_size = std::filesystem::is_regular_file(path, ignored);
  const std::uintmax_t size = has_a_size ? std::filesystem::file_size(path, ignored) : 0;
  std::string bytes;
  std::size_t limit = 0;
  std::array<char, 1U << 16U> block{};
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    if (limit == 0) limit = starts_as_json(bytes) ? largest_json : largest_other;
    if (std::max<std::uintmax_t>(size, bytes.size()) > limit) {
      throw unreadable(fmt::format(
          "it is over {} MiB, the limit for input; check that it is the right file", limit >> 20U));
    }
  }
  if (file.bad()) throw unreadable(std::generic_category().message(errno));
  return decode_text(std::move(bytes), path.string());
}

bool is_json(std::string_view text) { return trim(text).starts_with('{'); }

std::string decode_text(std::string bytes, const std::string& source) {
  const char* encoding = wide_encoding(bytes);
  std::string text =
      encoding != nullptr ? to_utf8(std::move(bytes), encoding, source) : std::move(bytes);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  return text;
}

}  // namespace alea
