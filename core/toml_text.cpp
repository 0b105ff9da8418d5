#include "alea/model/toml_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "alea/model/numbers.hpp"
#include "alea/model/toml.hpp"
#include "alea/model/words.hpp"

namespace alea {
namespace {

// toml++ recurses once per part of a dotted key and has no limit of its own.
constexpr int kMostKeyParts = 16;

bool starts_quoted(char c) { return c == '"' || c == '\'' || c == '#'; }

// The position just after the string or comment that starts at `at`.
std::size_t skip_quoted(std::string_view text, std::size_t at) {
  if (text[at] == '#') return std::min(text.find('\n', at), text.size());
  const std::string triple(3, text[at]);
  const std::string_view mark = text.substr(at, text.substr(at).starts_with(triple) ? 3 : 1);
  for (at += mark.size(); at < text.size() && !text.substr(at).starts_with(mark); ++at) {
    if (text[at] == '\n' && mark.size() == 1) return at;
    if (text[at] == '\\' && mark[0] == '"') ++at;
  }
  if (mark.size() == 1) return at + 1;
  return std::min(text.find_first_not_of(mark[0], at), text.size());
}

class Mender {
 public:
  explicit Mender(std::string_view text) : rest_(text) {}

  std::string mended() && {
    while (!rest_.empty()) mend_next();
    return std::move(text_);
  }

 private:
  void replace(std::size_t size, std::string_view with) {
    text_ += with;
    rest_.remove_prefix(std::min(size, rest_.size()));
  }

  void keep(std::size_t size) { replace(size, rest_.substr(0, size)); }

  void mend_next() {
    const char next = rest_[0];
    if (starts_quoted(next)) return keep(skip_quoted(rest_, 0));
    if (rest_.starts_with("```") && (text_.empty() || text_.back() == '\n'))
      return replace(rest_.find('\n'), "");
    for (const std::string_view space : {"\u00A0", "\u202F", "\u200B", "\u3000"}) {
      if (rest_.starts_with(space)) return replace(space.size(), " ");
    }
    if (in_value_ && std::isalnum(static_cast<unsigned char>(next)) != 0) return mend_word();
    if (in_value_ && starts_with_bare_point()) return replace(1, "0.");
    if (in_value_) depth_ += int{next == '[' || next == '{'} - int{next == ']' || next == '}'};
    if (next == '=') in_value_ = true;
    if (next == '\n' && depth_ <= 0) in_value_ = false;
    keep(1);
  }

  // As in .5, and not in a dotted key.
  bool starts_with_bare_point() const {
    return rest_.size() > 1 && rest_[0] == '.' &&
           std::isdigit(static_cast<unsigned char>(rest_[1])) != 0 &&
           std::string_view("=[, \t\n+-").find(text_.back()) != std::string_view::npos;
  }

  // Inside a list or a table, a comma ends a value.
  void mend_word() {
    const std::string_view ends =
        depth_ > 0 ? " \t\r\n#=[]{}\"',\xC2\xE2\xE3" : " \t\r\n#=[]{}\"'\xC2\xE2\xE3";
    const std::string_view word = rest_.substr(0, rest_.find_first_of(ends));
    const bool is_key = trim(rest_.substr(word.size(), 8)).starts_with('=');
    if (is_key) return keep(word.size());
    for (const std::string_view truth : {"true", "false"}) {
      if (same_name(word, truth)) return replace(word.size(), truth);
    }
    const bool is_informal = word.find(',') != std::string_view::npos ||
                             std::isalpha(static_cast<unsigned char>(word.back())) != 0;
    const auto whole = is_informal ? parse_whole(word) : std::nullopt;
    if (!whole) return keep(word.size());
    replace(word.size(), std::to_string(*whole));
  }

  std::string_view rest_;
  std::string text_;
  bool in_value_ = false;
  int depth_ = 0;
};

}  // namespace

void refuse_oversized_toml(std::string_view text, const std::string& source) {
  int dots = 0;
  std::size_t values = 0;
  for (std::size_t at = 0; at < text.size();) {
    const auto refuse = [&](const std::string& limit) {
      const auto line = std::ranges::count(text.substr(0, at), '\n') + 1;
      throw InputError({source, static_cast<int>(line), 1}, limit);
    };
    const char c = text[at];
    if (c == '=' || c == ',' || c == '\n') dots = 0;
    if (c == '.' && ++dots == kMostKeyParts)
      refuse(fmt::format("a dotted key may have at most {} parts", kMostKeyParts));
    const bool opens_table = c == '.' && dots > 1;  // one dot may be a decimal point
    values += static_cast<std::size_t>(c == '=' || c == ',' || c == '[' || opens_table);
    if (values > kMostValues) {
      refuse(fmt::format(
          "a file may hold at most {} values; split it, or give a long sweep as a range",
          with_commas(kMostValues)));
    }
    at = starts_quoted(c) ? skip_quoted(text, at) : at + 1;
  }
}

std::string key_continued_on(std::string_view text, int line) {
  std::size_t end = 0;
  for (; line > 1 && text.find('\n', end) != std::string_view::npos; --line)
    end = text.find('\n', end) + 1;
  std::size_t start = 0;
  std::string_view key;
  int depth = 0;
  for (std::size_t at = 0; at < end;
       at = starts_quoted(text[at]) ? skip_quoted(text, at) : at + 1) {
    const char c = text[at];
    if (c == '=' && key.empty()) key = trim(text.substr(start, at - start));
    depth += int{c == '[' || c == '{'} - int{c == ']' || c == '}'};
    if (c == '\n' && depth <= 0) {
      start = at + 1;
      key = {};
    }
  }
  return std::string(key);
}

std::string mended_toml(std::string_view text) { return Mender(text).mended(); }

}  // namespace alea
