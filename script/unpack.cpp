#include <lua.hpp>

#include <cstring>

#include "script/host_state.hpp"
#include "script/packed.hpp"
#include "script/tables.hpp"
#include "script/vm/packed_format.hpp"

namespace alea::lua {
namespace {

using packed::Length;
using packed::Number;
using packed::Sizes;

// Each table has two slots on Lua's stack: itself, and the table that receives its entries. The two
// differ only for a constant.
class Unpacker {
 public:
  Unpacker(lua_State* lua, std::string_view bytes)
      : lua_(lua), rest_(bytes), base_(lua_gettop(lua)), constants_(HostState::of(lua).constants) {}

  void run() {
    constexpr int kRoomToWork = 10;
    const int places = 2 * static_cast<int>(take<Number>());
    luaL_checkstack(lua_, places + kRoomToWork, nullptr);
    lua_settop(lua_, base_ + places);
    value();
    for (fill_tables(); !rest_.empty(); fill_tables()) {
      if (rest_[0] == kEntry) {
        take<packed::Tag>();
        has_table_keys_ = true;
        entry(place_of(take<Number>()) + 1);
      } else {
        value();
        lua_pop(lua_, 1);
      }
    }
    lua_copy(lua_, -1, base_ + 1);
    lua_settop(lua_, base_ + 1);
  }

  bool may_hold_unseen_entries() const { return has_table_keys_ && has_changed_constants_; }

 private:
  using enum packed::Tag;

  template <class T>
  T take() {
    T item;
    std::memcpy(&item, take_bytes(sizeof item), sizeof item);
    return item;
  }

  const char* take_bytes(std::size_t count) {
    const char* first = rest_.data();
    rest_.remove_prefix(count);
    return first;
  }

  int place_of(std::size_t table) const { return base_ + 1 + (2 * static_cast<int>(table)); }

  lua_Integer whole(std::uint8_t tag) {
    return tag == kWhole ? take<lua_Integer>() : tag - kSmallWholes;
  }

  void value() {
    switch (const auto tag = take<std::uint8_t>()) {
      case kNil:
        return lua_pushnil(lua_);
      case kFalse:
      case kTrue:
        return lua_pushboolean(lua_, int{tag == kTrue});
      case kReal:
        return lua_pushnumber(lua_, take<double>());
      case kWholeReal:
        return lua_pushnumber(lua_, static_cast<double>(whole(take<std::uint8_t>())));
      case kText: {
        const auto size = take<Length>();
        lua_pushlstring(lua_, take_bytes(size), size);
        return;
      }
      case kName: {
        const std::string& name = HostState::of(lua_).names[take<packed::NameNumber>()];
        lua_pushlstring(lua_, name.data(), name.size());
        return;
      }
      case kNewTable:
        return new_table();
      case kKnownTable:
        return lua_pushvalue(lua_, place_of(take<Number>()));
      case kConstant:
        return constants_.push_held(lua_, take<Number>());
      case kChangedConstant:
        return changed_constant(take<Number>());
      default:
        return lua_pushinteger(lua_, whole(tag));
    }
  }

  void new_table() {
    const int place = place_of(sizes_.size());
    const auto [items, others] = sizes_.emplace_back(take<Sizes>());
    lua_createtable(lua_, items, others);
    watch_length(lua_);
    lua_copy(lua_, -1, place);
    lua_copy(lua_, -1, place + 1);
  }

  void changed_constant(Number number) {
    has_changed_constants_ = true;
    const int place = place_of(sizes_.size());
    constants_.push_held(lua_, number);
    new_table();
    constants_.set_contents(lua_, number);
    lua_copy(lua_, -1, place);
  }

  void entry(int table) {
    value();
    value();
    lua_rawset(lua_, table);
  }

  void fill_tables() {
    for (; filled_ < sizes_.size(); ++filled_) {
      const int table = place_of(filled_) + 1;
      const auto [items, others] = sizes_[filled_];
      for (int i = 1; i <= items; ++i) {
        value();
        lua_rawseti(lua_, table, i);
      }
      for (int i = 0; i < others; ++i) entry(table);
    }
  }

  lua_State* lua_;
  std::string_view rest_;
  int base_;
  Constants& constants_;
  Scratch scratch_;
  std::pmr::vector<Sizes> sizes_{&scratch_};  // of the tables met
  std::size_t filled_ = 0;
  bool has_table_keys_ = false;
  bool has_changed_constants_ = false;
};

}  // namespace

void push_packed(lua_State* lua, std::string_view bytes) {
  HostState::of(lua).constants.reset(lua);
  bytes.empty() ? lua_pushnil(lua) : Unpacker(lua, bytes).run();
}

void push_as_seen(lua_State* lua, std::string_view state) {
  HostState::of(lua).constants.reset(lua);
  Unpacker unpacker(lua, state);
  unpacker.run();
  if (!unpacker.may_hold_unseen_entries()) return;
  std::string copy;
  pack(lua, Packing::copy, copy);
  push_packed(lua, copy);
}

}  // namespace alea::lua
