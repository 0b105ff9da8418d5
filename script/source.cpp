#include "script/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace alea::lua {
namespace {

bool is_in_a_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

// The length of the [[text]] or [==[text]==] that starts the code; 0 if none does.
std::size_t length_of_long_text(std::string_view code) {
  if (!code.starts_with('[')) return 0;
  const std::size_t second = code.find_first_not_of('=', 1);
  if (second == std::string_view::npos || code[second] != '[') return 0;
  const std::string end = "]" + std::string(second - 1, '=') + "]";
  return std::min(code.find(end), code.size() - end.size()) + end.size();
}

// Where the comment or the quoted text that starts the code ends.
std::size_t end_of_comment(std::string_view code) {
  const std::size_t block = length_of_long_text(code.substr(2));
  return block > 0 ? 2 + block : std::min(code.find('\n'), code.size());
}

std::size_t end_of_quote(std::string_view code) {
  std::size_t at = 1;
  while (at < code.size() && code[at] != code[0]) at += code[at] == '\\' ? 2 : 1;
  return std::min(at + 1, code.size());
}

bool is_quote(char letter) { return letter == '"' || letter == '\''; }

// A comment, a quoted text, or else one letter.
std::size_t length_of_piece(std::string_view code) {
  if (code.starts_with("--")) return end_of_comment(code);
  return is_quote(code[0]) ? end_of_quote(code)
                           : std::max<std::size_t>(1, length_of_long_text(code));
}

std::size_t length_of_token(std::string_view code) {
  if (is_in_a_word(code[0])) return std::ranges::find_if_not(code, is_in_a_word) - code.begin();
  for (const std::string_view pair : {"==", "~=", "<=", ">=", ".."}) {
    if (code.starts_with(pair)) return pair.size();
  }
  return length_of_piece(code);
}

std::string_view advice_on(std::string_view line, std::string_view complaint) {
  const auto has = [](std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
  };
  if (has(complaint, "attempt to compare") && has(complaint, "nil"))
    return "; a field is nil if it is misspelt, or has no value in this situation";
  if (!has(complaint, " near ")) return "";
  if (has(line, "“") || has(line, "‘")) return "; replace the curly quotes with straight ones";
  if (has(line, "\u00a0")) return "; replace the no-break spaces with plain ones";
  return has(line, "!=") ? "; Lua writes != as ~=" : "";
}

}  // namespace

Source::Source(const Value& given) : is_file_(given.as<std::string>() == nullptr) {
  const Value& text = is_file_ ? *given.find("text") : given;
  text_ = std::get<std::string>(text.data);
  place_ = text.place;
}

std::string Source::line(int number) const {
  constexpr std::size_t kLongestLine = 120;
  const Names lines = split(text_, '\n');
  if (number < 1 || number > std::ssize(lines)) return {};
  return std::string(trim(lines[number - 1]).substr(0, kLongestLine));
}

std::set<std::string, std::less<>> Source::words() const {
  const Names all = words_in(text_);
  return {all.begin(), all.end()};
}

std::set<std::string, std::less<>> Source::fields() const {
  std::set<std::string, std::less<>> found;
  for (std::string_view rest = text_; !rest.empty();) {
    if (is_quote(rest[0]) || rest[0] == '.') {
      const std::string_view next = trim(rest.substr(1));
      found.emplace(next.begin(), std::ranges::find_if_not(next, is_in_a_word));
    }
    rest.remove_prefix(length_of_piece(rest));
  }
  return found;
}

bool Source::uses(std::string_view name) const {
  return std::ranges::any_of(tokens(), [&](const Token& token) { return token.is(name); });
}

bool Source::calls(std::string_view name) const {
  std::vector<Token> all = tokens();
  all.insert(all.begin(), Token());
  all.emplace_back();
  for (std::size_t i = 1; i + 1 < all.size(); ++i) {
    if (!all[i].is(name) || all[i - 1].is(".") || all[i - 1].is(":")) continue;
    const bool is_aliased = all[i - 1].is("=") && !all[i + 1].is("or");
    if (is_aliased || all[i + 1].is("(") || all[i + 1].is("{") ||
        all[i + 1].kind == Token::Kind::text)
      return true;
  }
  return false;
}

bool Source::needs(std::string_view name) const {
  std::vector<Token> all = tokens();
  all.insert(all.begin(), 2, Token());
  all.emplace_back();
  int braces = 0;
  for (std::size_t i = 2; i + 1 < all.size(); ++i) {
    braces += int{all[i].is("{")} - int{all[i].is("}")};
    if (!all[i].is(name)) continue;
    const Token& before = all[i - 1];
    const bool is_a_key =
        before.is(".") || (braces > 0 && (before.is("{") || before.is(",") || before.is(";")));
    if (before.is("function") && all[i + 1].is("(") && !all[i - 2].is("local")) return false;
    if (all[i + 1].is("=") && !is_a_key && !before.is("local") && !before.is("for") &&
        !before.is(","))
      return false;
  }
  return calls(name);
}

std::string Source::spread_out() const {
  std::string spread;
  for (std::string_view rest = text_; !rest.empty();) {
    const std::string_view piece = rest.substr(0, length_of_token(rest));
    // After a point, letters may be part of a number.
    const bool is_a_name = is_in_a_word(piece[0]) &&
                           std::isdigit(static_cast<unsigned char>(piece[0])) == 0 &&
                           !spread.ends_with('.');
    if (is_a_name || piece == "(") spread += '\n';
    spread += piece;
    rest.remove_prefix(piece.size());
  }
  return spread;
}

std::vector<Token> Source::tokens() const {
  std::vector<Token> all;
  int line = 1;
  for (std::string_view rest = text_; !rest.empty();) {
    const std::string_view piece = rest.substr(0, length_of_token(rest));
    if (is_in_a_word(piece[0])) {
      all.push_back({Token::Kind::word, piece, line});
    } else if (piece.size() > 1 && (is_quote(piece[0]) || piece[0] == '[')) {
      const std::size_t quote = is_quote(piece[0]) ? 1 : piece.find('[', 1) + 1;
      all.push_back({Token::Kind::text, piece.substr(quote, piece.size() - (2 * quote)), line});
    } else if (!trim(piece).empty() && !piece.starts_with("--")) {
      all.push_back({Token::Kind::symbol, piece, line});
    }
    line += static_cast<int>(std::ranges::count(piece, '\n'));
    rest.remove_prefix(piece.size());
  }
  return all;
}

InputError Source::error(const std::string& subject, const Fault& fault,
                         const std::string& when) const {
  if (fault.line < 1 || fault.line > std::ranges::count(text_, '\n') + 1) {
    return {place_, fmt::format("{}{}: {}", subject, when, fault.what())};
  }
  const std::string line = this->line(fault.line);
  const bool own_file = is_file_ && place_.line == 1 && place_.column == 1;
  return {own_file ? Place{place_.source, fault.line, 1} : place_,
          fmt::format("{}, line {}{}: {}{}{}", subject, fault.line, when, fault.what(),
                      advice_on(line, fault.what()),
                      line.empty() ? "" : fmt::format("\n  {} | {}", fault.line, line))};
}

Names words_in(std::string_view text) {
  Names words(1);
  for (const char letter : text) {
    if (is_in_a_word(letter)) {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

}  // namespace alea::lua
