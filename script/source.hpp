// A script's text, and where it came from.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "core/parameter.hpp"
#include "script/sandbox.hpp"

namespace alea::lua {

struct Token {
  enum class Kind : std::uint8_t { word, text, symbol };

  bool is(std::string_view other) const { return kind != Kind::text && text == other; }

  Kind kind = Kind::symbol;
  std::string_view text;  // of a string, what stands between its quotes
  int line = 0;
};

class Source {
 public:
  // From a checked TextFile, or from text that stands in the config.
  explicit Source(const Value& given);

  const std::string& text() const { return text_; }
  // Counted from 1, trimmed, and cut short if it is long. Empty if there is no such line.
  std::string line(int number) const;
  // The names in the text, in strings and comments too.
  std::set<std::string, std::less<>> words() const;
  // Of those, the ones that may be fields: outside comments, and after a dot or a quote.
  std::set<std::string, std::less<>> fields() const;
  // Whether the name stands anywhere outside comments and strings.
  bool uses(std::string_view name) const;

  // Whether the name is called, or is given to another variable, and is not a field there.
  bool calls(std::string_view name) const;

  // Whether it calls a global function that it does not set for itself. Older scripts may use the
  // name of a newer function for a variable, and count on its being nil at first.
  bool needs(std::string_view name) const;

  // The same code with each name and each ( on a line of its own, so that a line identifies a call.
  std::string spread_out() const;

  // All but the comments. They refer to this source.
  std::vector<Token> tokens() const;

  // "SUBJECT, line 3WHEN: what went wrong", and then that line.
  InputError error(const std::string& subject, const Fault& fault,
                   const std::string& when = "") const;

 private:
  std::string text_;
  Place place_;
  bool is_file_;
};

// The runs of letters, digits and underscores in a text.
Names words_in(std::string_view text);

}  // namespace alea::lua
