#include "alea/model/lua/source.hpp"

#include <fmt/core.h>

#include <cctype>

namespace alea::lua {

Source::Source(const Value& given) : is_file_(given.as<std::string>() == nullptr) {
  const Value& text = is_file_ ? *given.find("text") : given;
  text_ = std::get<std::string>(text.data);
  place_ = text.place;
}

std::set<std::string, std::less<>> Source::words() const {
  const Names all = words_in(text_);
  return {all.begin(), all.end()};
}

InputError Source::error(const std::string& subject, const Fault& fault,
                         const std::string& when) const {
  constexpr std::size_t kLongestLine = 120;
  const Names lines = split(text_, '\n');
  if (fault.line < 1 || fault.line > std::ssize(lines)) {
    return {place_, fmt::format("{}{}: {}", subject, when, fault.what())};
  }
  const std::string_view line = trim(lines[fault.line - 1]).substr(0, kLongestLine);
  std::string advice;
  if (line.find("“") != std::string::npos || line.find("‘") != std::string::npos) {
    advice = "; replace the curly quotes with straight ones";
  } else if (line.find("!=") != std::string::npos) {
    advice = "; Lua writes != as ~=";
  }
  const bool own_file = is_file_ && place_.line == 1 && place_.column == 1;
  return {own_file ? Place{place_.source, fault.line, 1} : place_,
          fmt::format("{}, line {}{}: {}{}{}", subject, fault.line, when, fault.what(), advice,
                      line.empty() ? "" : fmt::format("\n  {} | {}", fault.line, line))};
}

Names words_in(std::string_view text) {
  Names words(1);
  for (const char letter : text) {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_') {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

}  // namespace alea::lua
