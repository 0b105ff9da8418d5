#include "alea/model/lua/packed.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "alea/model/lua/sandbox.hpp"
#include "alea/model/lua/values.hpp"
#include "alea/model/words.hpp"

namespace alea::lua {
namespace {

constexpr std::size_t kLargestPacked = 10'000;
constexpr int kDeepestPacked = 20;

// A text is followed by its length. A table is followed by how many items it has under 1, 2, 3, ...
// and how many others, then by the items, and then by the others' keys and values, sorted.
enum Tag : std::uint8_t { kFalse, kTrue, kWhole, kReal, kText, kTable, kSmallWholes };

using Length = std::uint16_t;

class Packer {
 public:
  Packer(lua_State* lua, std::string& bytes) : lua_(lua), bytes_(bytes) {}

  void top(int depth) {
    switch (lua_type(lua_, -1)) {
      case LUA_TBOOLEAN:
        put(lua_toboolean(lua_, -1) != 0 ? kTrue : kFalse);
        break;
      case LUA_TNUMBER:
        number();
        break;
      case LUA_TSTRING:
        text();
        break;
      case LUA_TTABLE:
        table(depth + 1);
        break;
      default:
        throw Fault(
            fmt::format("the state holds a {}; keep only numbers, text, true, false and "
                        "tables of these in it",
                        luaL_typename(lua_, -1)));
    }
    if (bytes_.size() > kLargestPacked) refuse_size();
    lua_pop(lua_, 1);
  }

 private:
  template <class T>
  void put(T item) {
    if constexpr (sizeof item == 1) {
      bytes_.push_back(static_cast<char>(item));
    } else {
      bytes_.append(reinterpret_cast<const char*>(&item), sizeof item);
    }
  }

  void number() {
    int is_whole = 0;
    const lua_Integer whole = lua_tointegerx(lua_, -1, &is_whole);
    if (is_whole != 0 && whole >= 0 && whole <= 255 - kSmallWholes)
      return put(static_cast<std::uint8_t>(kSmallWholes + whole));
    put(is_whole != 0 ? kWhole : kReal);
    if (is_whole != 0) return put(whole);
    if (std::isnan(lua_tonumber(lua_, -1)))
      throw Fault("the state holds a number that is no number, as 0/0 is; mend that sum");
    put(lua_tonumber(lua_, -1));
  }

  void text() {
    std::size_t size = 0;
    const char* letters = lua_tolstring(lua_, -1, &size);
    if (size > kLargestPacked) refuse_size();
    put(kText);
    put(static_cast<Length>(size));
    bytes_.append(letters, size);
  }

  void table(int depth) {
    if (depth > kDeepestPacked) {
      throw Fault(
          fmt::format("the state has tables more than {} deep; make it flatter", kDeepestPacked));
    }
    luaL_checkstack(lua_, 4, nullptr);
    refuse_shared(depth);
    put(kTable);
    const std::size_t head = bytes_.size();
    std::array<Length, 2> counts{};
    put(counts);
    for (; lua_rawgeti(lua_, -1, counts[0] + 1) != LUA_TNIL; ++counts[0]) top(depth);
    counts[1] = others(counts[0], depth);
    std::memcpy(&bytes_[head], &counts, sizeof counts);
  }

  // Unpacking would make two tables of it, and a change to one would miss the other. What the top
  // level made never changes, so it may be shared.
  void refuse_shared(int depth) {
    thread_local std::vector<const void*> seen;  // sorted
    if (depth == 1) seen.clear();
    const void* table = lua_topointer(lua_, -1);
    see_through(lua_);
    if (table != lua_topointer(lua_, -1)) return;
    const auto place = std::ranges::lower_bound(seen, table);
    if (place != seen.end() && *place == table) {
      throw Fault(
          "the state holds one table in two places, or a table that holds itself; keep it in "
          "one place, and refer to it by its number or its name");
    }
    seen.insert(place, table);
  }

  // With nil on top of the table. Each entry is moved to its place among those before it.
  Length others(Length items, int depth) {
    thread_local std::vector<Length> sizes;  // of the entries of all the tables that are open
    if (depth == 1) sizes.clear();
    const std::size_t first = sizes.size();
    while (lua_next(lua_, -2) != 0) {
      if (is_item(items)) {
        lua_pop(lua_, 1);
        continue;
      }
      const std::size_t begin = bytes_.size();
      lua_pushvalue(lua_, -2);
      top(depth);
      top(depth);
      const std::string_view entry = std::string_view(bytes_).substr(begin);
      std::size_t place = begin;
      std::size_t rank = sizes.size();
      while (rank > first &&
             entry < std::string_view(bytes_).substr(place - sizes[rank - 1], sizes[rank - 1]))
        place -= sizes[--rank];
      sizes.insert(sizes.begin() + static_cast<std::ptrdiff_t>(rank),
                   static_cast<Length>(entry.size()));
      std::rotate(bytes_.data() + place, bytes_.data() + begin, bytes_.data() + bytes_.size());
    }
    const auto count = static_cast<Length>(sizes.size() - first);
    sizes.resize(first);
    return count;
  }

  bool is_item(Length items) const {
    if (lua_type(lua_, -2) == LUA_TSTRING) return false;
    if (lua_isinteger(lua_, -2) == 0)
      throw Fault("a table in the state has a key that is neither text nor a whole number");
    const lua_Integer key = lua_tointeger(lua_, -2);
    return key >= 1 && key <= items;
  }

  [[noreturn]] static void refuse_size() {
    throw Fault(
        fmt::format("the state has grown past {} bytes; look for a list or a text that is "
                    "only ever added to, and keep only what later play depends on",
                    with_commas(kLargestPacked)));
  }

  lua_State* lua_;
  std::string& bytes_;
};

class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : at_(bytes.data()) {}

  void push(lua_State* lua) {
    switch (const auto tag = take<std::uint8_t>()) {
      case kFalse:
      case kTrue:
        return lua_pushboolean(lua, tag);
      case kWhole:
        return lua_pushinteger(lua, take<lua_Integer>());
      case kReal:
        return lua_pushnumber(lua, take<double>());
      case kText: {
        const std::string_view letters = take_text();
        lua_pushlstring(lua, letters.data(), letters.size());
        return;
      }
      case kTable:
        return push_table(lua);
      default:
        return lua_pushinteger(lua, tag - kSmallWholes);
    }
  }

  Value value() {
    switch (const auto tag = take<std::uint8_t>()) {
      case kFalse:
      case kTrue:
        return tag == kTrue;
      case kWhole:
        return take<std::int64_t>();
      case kReal:
        return take<double>();
      case kText:
        return std::string(take_text());
      case kTable:
        return table_value();
      default:
        return tag - kSmallWholes;
    }
  }

 private:
  template <class T>
  T take() {
    T item;
    std::memcpy(&item, at_, sizeof item);
    at_ += sizeof item;
    return item;
  }

  std::string_view take_text() {
    const auto size = take<Length>();
    return {std::exchange(at_, at_ + size), size};
  }

  void push_table(lua_State* lua) {
    const auto [items, others] = take<std::array<Length, 2>>();
    luaL_checkstack(lua, 3, nullptr);
    lua_createtable(lua, items, others);
    for (int i = 1; i <= items; ++i) {
      push(lua);
      lua_rawseti(lua, -2, i);
    }
    for (int i = 0; i < others; ++i) {
      push(lua);
      push(lua);
      lua_rawset(lua, -3);
    }
  }

  Value table_value() {
    const auto [items, others] = take<std::array<Length, 2>>();
    Value::List entries;
    entries.reserve(items + others);
    while (entries.size() < items) entries.push_back(value());
    if (others == 0) return entries;
    for (std::size_t i = 0; i < items; ++i) entries[i].key = fmt::format("[{}]", i + 1);
    for (int i = 0; i < others; ++i) {
      const Value key = value();
      const auto* name = key.as<std::string>();
      entries.emplace_back(value()).key = name != nullptr ? *name : "[" + to_string(key) + "]";
    }
    std::ranges::stable_sort(entries.begin() + items, entries.end(), {}, &Value::key);
    Value table;
    table.data = Value::Table{std::move(entries)};
    return table;
  }

  const char* at_;
};

}  // namespace

void pack_top(lua_State* lua, std::string& bytes) { Packer(lua, bytes).top(0); }

void push_packed(lua_State* lua, std::string_view bytes) { Unpacker(bytes).push(lua); }

Value unpacked(std::string_view bytes) { return bytes.empty() ? Value() : Unpacker(bytes).value(); }

}  // namespace alea::lua
