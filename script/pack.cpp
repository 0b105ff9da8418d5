#include <fmt/format.h>
#include <lua.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <unordered_map>
#include <utility>

#include "core/words.hpp"
#include "script/host_state.hpp"
#include "script/packed.hpp"
#include "script/tables.hpp"
#include "script/vm/packed_format.hpp"

namespace alea::lua {
namespace {

using packed::kLargestState;
using packed::Length;
using packed::Number;
using packed::Sizes;

// Every table that is met stays on Lua's stack until the end.
class Packer {
 public:
  Packer(lua_State* lua, std::string& bytes, Packing packing)
      : lua_(lua),
        bytes_(bytes),
        is_state_(packing != Packing::copy),
        is_legacy_(packing == Packing::legacy),
        constants_(HostState::of(lua).constants) {}

  void run() {
    const int root = lua_gettop(lua_);
    bytes_.assign(sizeof(Number), '\0');
    const std::pmr::vector<int> changed = push_changed_constants();
    value(root);
    put_contents();
    for (const int constant : changed) {
      if (numbers_.contains(lua_topointer(lua_, constant))) continue;
      value(constant);
      put_contents();
    }
    while (put_entries_with_known_keys()) refuse_if_too_large();
    patch(0, static_cast<Number>(tables_.size()));
    lua_settop(lua_, root - 1);
  }

 private:
  using enum packed::Tag;

  struct Table {
    int place;
    std::size_t sizes_at;  // in the bytes
  };

  // An entry whose key is a table that play has made. It waits until that table has a number.
  struct Waiting {
    Number owner;
    int key;
  };

  template <class T>
  void put(T item) {
    if constexpr (sizeof item == 1) {
      bytes_.push_back(static_cast<char>(item));
    } else {
      bytes_.append(reinterpret_cast<const char*>(&item), sizeof item);
    }
  }

  void patch(std::size_t at, auto item) { std::memcpy(&bytes_[at], &item, sizeof item); }

  std::pmr::vector<int> push_changed_constants() {
    std::pmr::vector<int> places(&scratch_);
    if (!is_state_ || constants_.held().empty()) return places;
    constants_.push_changed(lua_);
    const int list = lua_gettop(lua_);
    const auto count = static_cast<int>(lua_rawlen(lua_, list));
    luaL_checkstack(lua_, count, nullptr);
    for (int i = 1; i <= count; ++i) {
      lua_rawgeti(lua_, list, i);
      places.push_back(list + i);
      changed_.push_back(constants_.number_of(lua_topointer(lua_, -1)).value_or(0));
    }
    return places;
  }

  void value(int place) {
    switch (lua_type(lua_, place)) {
      case LUA_TNUMBER:
        return number(place);
      case LUA_TSTRING:
        return text({lua_tostring(lua_, place), lua_rawlen(lua_, place)});
      case LUA_TTABLE:
        return table(place);
      case LUA_TBOOLEAN:
        return put(lua_toboolean(lua_, place) != 0 ? kTrue : kFalse);
      case LUA_TNIL:
        return put(kNil);
      default:
        if (is_state_) refuse_function();
        return text("function");
    }
  }

  void whole(lua_Integer number) {
    if (number >= 0 && number <= std::numeric_limits<std::uint8_t>::max() - kSmallWholes)
      return put(static_cast<std::uint8_t>(kSmallWholes + number));
    put(kWhole);
    put(number);
  }

  void number(int place) {
    if (lua_isinteger(lua_, place) != 0) return whole(lua_tointeger(lua_, place));
    const double real = lua_tonumber(lua_, place);
    if (is_state_ && std::isnan(real))
      throw Fault("the state holds NaN, which comes from sums such as 0/0; mend that sum");
    int is_whole = 0;
    const lua_Integer equal = lua_tointegerx(lua_, place, &is_whole);
    if (is_whole != 0 && is_legacy_) return whole(equal);
    if (is_whole != 0 && !std::signbit(real)) {
      put(kWholeReal);
      return whole(equal);
    }
    put(kReal);
    put(real);
  }

  void text(std::string_view letters) {
    const auto& names = HostState::of(lua_).name_numbers;
    if (const auto name = is_state_ ? names.find(letters) : names.end(); name != names.end()) {
      put(kName);
      return put(static_cast<packed::NameNumber>(name->second));
    }
    put(kText);
    put(length_of(letters.size()));
    bytes_ += letters;
    refuse_if_too_large();
  }

  void table(int place) {
    const void* address = lua_topointer(lua_, place);
    const auto constant = is_state_ ? constants_.number_of(address) : std::nullopt;
    if (constant && is_legacy_) return new_table(place, std::nullopt);
    if (constant && !std::ranges::binary_search(changed_, *constant)) {
      put(kConstant);
      return put(*constant);
    }
    const auto [known, is_new] = numbers_.try_emplace(address, tables_.size());
    if (!is_new) {
      put(kKnownTable);
      return put(known->second);
    }
    new_table(place, constant);
  }

  void new_table(int place, std::optional<Number> constant) {
    put(constant ? kChangedConstant : kNewTable);
    if (constant) put(*constant);
    tables_.push_back({place, bytes_.size()});
    put(Sizes());
  }

  // Writes the contents of every table not yet written, including those found along the way.
  void put_contents() {
    for (; done_ < tables_.size(); ++done_) {
      luaL_checkstack(lua_, 3, nullptr);
      lua_pushvalue(lua_, tables_[done_].place);
      if (constants_.number_of(lua_topointer(lua_, -1))) unwrap_proxy(lua_);
      const int contents = lua_gettop(lua_);
      const Length items = put_items(contents);
      const Sizes sizes = {items, put_others(contents, items)};
      patch(tables_[done_].sizes_at, sizes);
      refuse_if_too_large();
    }
  }

  // A copy keeps the table's current length, with nil for its holes. A state does not, since equal
  // tables would then pack differently depending on how they grew.
  Length put_items(int contents) {
    const lua_Unsigned length = is_state_ ? 0 : lua_rawlen(lua_, contents);
    const lua_Integer fewest = length <= kLargestState ? static_cast<lua_Integer>(length) : 0;
    for (lua_Integer items = 0;; ++items) {
      const int type = lua_rawgeti(lua_, contents, items + 1);
      if (type == LUA_TNIL && items >= fewest) {
        lua_pop(lua_, 1);
        return length_of(items);
      }
      value(lua_gettop(lua_));
      type == LUA_TTABLE ? luaL_checkstack(lua_, 2, nullptr) : lua_pop(lua_, 1);
    }
  }

  Length put_others(int contents, Length items) {
    push_entries(lua_, contents, items, entries_);
    std::size_t others = 0;
    for (const Entry& entry : entries_) {
      if (entry.kind == Entry::Kind::other && lua_istable(lua_, entry.place)) {
        waiting_.push_back({done_, entry.place});
        continue;
      }
      value(entry.place);
      value(entry.place + 1);
      ++others;
    }
    return length_of(others);
  }

  // The entries that are left in the end have keys that nothing else holds. No script can reach
  // those again, since `pairs` does not go through such keys.
  bool put_entries_with_known_keys() {
    std::pmr::vector<std::tuple<Number, Number, int>> ready(&scratch_);
    std::erase_if(waiting_, [&](const Waiting& entry) {
      const auto key = numbers_.find(lua_topointer(lua_, entry.key));
      if (key != numbers_.end()) ready.emplace_back(entry.owner, key->second, entry.key);
      return key != numbers_.end();
    });
    std::ranges::sort(ready);
    for (const auto& [owner, number, key] : ready) {
      put(kEntry);
      put(owner);
      value(key);
      value(key + 1);
      put_contents();
    }
    return !ready.empty();
  }

  Length length_of(std::size_t count) const {
    if (count > std::numeric_limits<Length>::max()) refuse_size();
    return static_cast<Length>(count);
  }

  void refuse_if_too_large() const {
    if (is_state_ && bytes_.size() > kLargestState) refuse_size();
  }

  [[noreturn]] void refuse_size() const {
    if (!is_state_) {
      throw Fault(fmt::format("a strategy cannot be shown a table or a text longer than {}",
                              with_commas(std::numeric_limits<Length>::max())));
    }
    throw Fault(
        fmt::format("the state has grown past {} bytes; look for a list or a text that is "
                    "only ever added to, and keep only what later play depends on",
                    with_commas(kLargestState)));
  }

  [[noreturn]] static void refuse_function() {
    throw Fault(
        "the state holds a function; keep only numbers, text, true, false and tables of these in "
        "it, and look the function up by a name");
  }

  lua_State* lua_;
  std::string& bytes_;
  bool is_state_;
  bool is_legacy_;
  const Constants& constants_;
  Scratch scratch_;
  std::pmr::vector<Number> changed_{&scratch_};  // rising
  std::pmr::unordered_map<const void*, Number> numbers_{&scratch_};
  std::pmr::vector<Table> tables_{&scratch_};
  Number done_ = 0;  // of the tables
  std::pmr::vector<Entry> entries_{&scratch_};
  std::pmr::vector<Waiting> waiting_{&scratch_};
};

}  // namespace

void pack(lua_State* lua, Packing packing, std::string& bytes) {
  Packer(lua, bytes, packing).run();
}

}  // namespace alea::lua
