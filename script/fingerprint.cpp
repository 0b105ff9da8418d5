#include "script/fingerprint.hpp"

#include <lua.hpp>

#include <cstring>
#include <unordered_map>

#include "script/host_state.hpp"
#include "script/immediates.hpp"
#include "script/tables.hpp"

namespace alea::lua {
namespace {

class Fingerprint {
 public:
  Fingerprint(Sandbox& sandbox, lua_State* lua)
      : sandbox_(sandbox), lua_(lua), top_(lua_gettop(lua)) {
    luaL_checkstack(lua, kRoom, nullptr);
    sandbox.push_library_names();
  }

  std::optional<std::string> take() {
    for (int place = 1; place <= top_; ++place) add_value(place);
    int outermost = 0;
    lua_Debug frame{};
    for (int level = 0; lua_getstack(lua_, level, &frame) != 0; ++level) {
      lua_getinfo(lua_, "S", &frame);
      if (is_users(frame)) outermost = level;
    }
    for (int level = 0; level <= outermost; ++level) add_frame(level);
    add_what_the_call_has_set();
    lua_settop(lua_, top_);
    return is_whole_ && outermost > 0 ? std::optional(std::move(bytes_)) : std::nullopt;
  }

 private:
  static constexpr int kRoom = 8;
  static constexpr int kDeepest = 100;

  static bool is_users(const lua_Debug& frame) {
    return std::strcmp(frame.source, kUserSource) == 0;
  }

  void add(char kind, std::int64_t number) {
    bytes_.push_back(kind);
    bytes_.append(reinterpret_cast<const char*>(&number), sizeof number);
  }

  void add_text(std::string_view text) {
    add('s', std::ssize(text));
    bytes_ += text;
  }

  // Numbers what may be met in several places, and says whether this is the first.
  bool is_new(const void* object) {
    const auto [found, fresh] = met_.try_emplace(object, met_.size());
    add('#', found->second);
    return fresh;
  }

  // Empty for a function that is not the library's.
  std::string_view library_name(int place) const {
    lua_pushvalue(lua_, place);
    lua_rawget(lua_, top_ + 1);
    const char* name = lua_tostring(lua_, -1);
    lua_pop(lua_, 1);
    return name != nullptr ? name : "";
  }

  void add_frame(int level) {
    lua_Debug frame{};
    lua_getstack(lua_, level, &frame);
    lua_getinfo(lua_, "Slf", &frame);
    // Any other function of the library may be part of the way through work of its own.
    is_whole_ &= level == 0 || is_users(frame) || library_name(-1) == "pcall";
    pop_value();
    add('@', frame.currentline);
    if (!is_users(frame)) return;
    for (int i = 1; lua_getlocal(lua_, &frame, i) != nullptr; ++i) pop_value();
    add('.', 0);
    for (int i = -1; lua_getlocal(lua_, &frame, i) != nullptr; --i) pop_value();
    add(';', 0);
  }

  // Its own globals, and the top level's tables that it has changed.
  void add_what_the_call_has_set() {
    sandbox_.push_environment();
    luaL_getmetafield(lua_, -1, "__index");
    add_entries(lua_gettop(lua_));
    HostState::of(lua_).constants.push_changed(lua_);
    for (int i = 1; lua_rawgeti(lua_, -1, i) != LUA_TNIL; ++i) {
      add_value(lua_gettop(lua_));
      unwrap_proxy(lua_);
      add_entries(lua_gettop(lua_));
      lua_pop(lua_, 1);
    }
  }

  void pop_value() {
    add_value(lua_gettop(lua_));
    lua_pop(lua_, 1);
  }

  void add_value(int place) {
    if (const auto immediate = immediate_at(lua_, place))
      return add(static_cast<char>(immediate->tag), immediate->bits);
    if (lua_type(lua_, place) == LUA_TSTRING)
      return add_text({lua_tostring(lua_, place), lua_rawlen(lua_, place)});
    if (const auto number = HostState::of(lua_).constants.number_of(lua_topointer(lua_, place)))
      return add('k', *number);
    is_whole_ &= depth_ < kDeepest && (lua_istable(lua_, place) || lua_isfunction(lua_, place));
    if (!is_whole_ || !is_new(lua_topointer(lua_, place))) return;
    luaL_checkstack(lua_, kRoom, nullptr);
    ++depth_;
    lua_istable(lua_, place) ? add_entries(place) : add_function(place);
    --depth_;
  }

  void add_entries(int table) {
    const int top = lua_gettop(lua_);
    std::pmr::vector<Entry> entries;
    push_entries(lua_, table, 0, entries);
    add('t', std::ssize(entries));
    add('l', static_cast<std::int64_t>(lua_rawlen(lua_, table)));
    for (const Entry& entry : entries) {
      is_whole_ &= entry.kind != Entry::Kind::other;
      add_value(entry.place);
      add_value(entry.place + 1);
    }
    lua_settop(lua_, top);
  }

  void add_function(int place) {
    if (const std::string_view name = library_name(place); !name.empty()) {
      add('n', 0);
      return add_text(name);
    }
    lua_Debug about{};
    lua_pushvalue(lua_, place);
    lua_getinfo(lua_, ">S", &about);
    add(is_users(about) ? 'f' : 'g', about.linedefined);
    add('c', reinterpret_cast<std::intptr_t>(lua_tocfunction(lua_, place)));
    for (int i = 1; lua_getupvalue(lua_, place, i) != nullptr; ++i)
      is_new(lua_upvalueid(lua_, place, i)) ? pop_value() : lua_pop(lua_, 1);
  }

  Sandbox& sandbox_;
  lua_State* lua_;
  int top_;  // the library's names are just above it
  std::string bytes_;
  std::unordered_map<const void*, std::int64_t> met_;
  int depth_ = 0;
  bool is_whole_ = true;
};

}  // namespace

std::optional<std::string> fingerprint_of_call(Sandbox& sandbox, lua_State* lua) {
  return Fingerprint(sandbox, lua).take();
}

}  // namespace alea::lua
