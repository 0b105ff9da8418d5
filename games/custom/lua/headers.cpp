#include "games/custom/lua/headers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace alea {
namespace {

struct Header {
  std::string name;
  Names other_words;        // that people use for it
  bool may_be_own = false;  // a game that reads it means something of its own
};

struct Uses {
  int set_on_line = 0;
  int made_local_on_line = 0;  // at the margin, and so most likely at the top level
  bool is_read = false;
};

std::map<std::string, Uses> uses_of_names(const lua::Source& source) {
  const std::vector<lua::Token> tokens = source.tokens();
  std::map<std::string, Uses> names;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const lua::Token& token = tokens[i];
    const lua::Token before = i > 0 ? tokens[i - 1] : lua::Token();
    if (token.kind != lua::Token::Kind::word || before.is(".") || before.is(":")) continue;
    Uses& uses = names[std::string(token.text)];
    if (i + 1 == tokens.size() || !tokens[i + 1].is("=")) {
      uses.is_read |= i < 2 || !before.is("=") || !tokens[i - 2].is("series");
    } else if (before.is("local")) {
      const char* start = before.text.data();
      if (start == source.text().data() || start[-1] == '\n') uses.made_local_on_line = token.line;
    } else if (uses.set_on_line == 0) {
      uses.set_on_line = token.line;
    }
  }
  return names;
}

bool is_meant_for(const Header& header, bool is_given, const std::string& name, const Uses& uses) {
  const bool is_near_miss = same_name(name, header.name) || same_name(name + "s", header.name);
  if (is_near_miss && !is_given) return true;
  return !uses.is_read &&
         (nearest_name(name, {header.name}) || find_name(name, header.other_words));
}

}  // namespace

Names misspelt_headers(const lua::Source& source,
                       const std::function<bool(const std::string&)>& has_data) {
  const std::vector<Header> headers = {{"seats", {"players", "num_players"}},
                                       {"rules", {"params", "parameters", "settings"}},
                                       {"metrics", {"measures", "stats"}},
                                       {"max_steps", {"step_limit"}, true}};
  Names warnings;
  for (const auto& [name, uses] : uses_of_names(source)) {
    for (const Header& header : headers) {
      if (header.may_be_own && uses.is_read) {
        if (name == header.name && has_data(name)) {
          warnings.push_back(fmt::format(
              "the game reads `{0}`, so alea takes it for the game's own and stops no game by it; "
              "to have that, set `{0}` from a variable of another name and read that one",
              name));
        }
        continue;
      }
      if (name == header.name && uses.made_local_on_line > 0 && !has_data(name)) {
        warnings.push_back(fmt::format(
            "line {} of the game makes `{}` local, where alea cannot see it; leave out `local`",
            uses.made_local_on_line, name));
      }
      if (name == header.name || uses.set_on_line == 0 || !has_data(name) ||
          !is_meant_for(header, has_data(header.name), name, uses))
        continue;
      warnings.push_back(
          fmt::format("line {} of the game sets `{}`, which alea does not read; did you mean `{}`?",
                      uses.set_on_line, name, header.name));
    }
  }
  return warnings;
}

std::optional<std::string> misspelt_seen_by(const lua::Source& source) {
  const std::vector<lua::Token> tokens = source.tokens();
  for (std::size_t i = 1; i + 2 < tokens.size(); ++i) {
    const lua::Token& name = tokens[i];
    const bool is_declared = tokens[i - 1].is("function");
    const bool is_assigned = tokens[i + 1].is("=") && tokens[i + 2].is("function");
    if (name.kind != lua::Token::Kind::word || (!is_declared && !is_assigned)) continue;
    const bool is_local = tokens[i - (is_declared && i > 1 ? 2 : 1)].is("local");
    if (name.is("seen_by") && is_local) {
      return fmt::format(
          "line {} of the game makes `seen_by` local, where alea cannot see it, so nothing is "
          "secret; leave out `local`",
          name.line);
    }
    if (!source.uses("seen_by") && nearest_name(name.text, {"seen_by"}) &&
        std::ranges::count(tokens, name.text, &lua::Token::text) == 1) {
      return fmt::format(
          "line {} of the game defines `{}`, which alea does not call, so nothing is secret; did "
          "you mean `seen_by`?",
          name.line, name.text);
    }
  }
  return std::nullopt;
}

bool sets_max_steps(const lua::Source& source) {
  const Uses uses = uses_of_names(source)["max_steps"];
  return uses.set_on_line > 0 && !uses.is_read;
}

}  // namespace alea
