#include "alea/model/lua/warning.hpp"

#include <fmt/format.h>

#include "alea/model/words.hpp"

namespace alea::lua {

std::string Warning::text() const {
  switch (kind) {
    case Kind::unset_global:
      return fmt::format(
          "reads the global {}, which is not set, and gets nil; check its spelling. A global that "
          "a function sets is gone when that call ends, and only what a game keeps in s lasts",
          in_quotes(name));
    case Kind::unset_rule:
      return fmt::format("reads {}, which is not set, and gets nil; check its spelling",
                         in_quotes("rules." + name));
    case Kind::length_with_holes:
      return "takes the length of a list that has a nil before its last item, and Lua may give "
             "any of several lengths for that; take items out with table.remove, or mark a gap "
             "with false";
    case Kind::changed_constant:
      return "changes a table that the top of the file made and the state holds. As in Lua, all "
             "that refer to it see the change until the game ends; where each should have its own, "
             "make the table in a function";
    case Kind::table_as_text:
      break;
  }
  return "turns a table into text, which is \"table\" for all of them; to tell tables apart, "
         "compare them with == or give each a name";
}

}  // namespace alea::lua
