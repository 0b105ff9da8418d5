#include "script/budget.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <cstring>
#include <ctime>

#include "core/context.hpp"
#include "core/words.hpp"
#include "script/host_state.hpp"

namespace alea::lua {
namespace {

constexpr std::int64_t kMostInstructions = 100'000'000;
constexpr int kInstructionsBetweenChecks = 100;
constexpr auto kSlowCall = std::chrono::seconds(1);
constexpr double kSecondsOnceSlow = 2;

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + (1e-9 * static_cast<double>(now.tv_nsec));
}

// One instruction can copy megabytes, so time is limited as well as instructions. It is CPU time,
// so that a busy or suspended machine does not fail a correct script.
bool is_out_of_time(Budget& budget) {
  const auto now = std::chrono::steady_clock::now();
  if (budget.instructions == 0) budget.started = now;
  budget.instructions += kInstructionsBetweenChecks;
  if (budget.instructions > kMostInstructions) return true;
  if (now - budget.started < kSlowCall) return false;
  if (!budget.slow_since) budget.slow_since = thread_seconds();
  return thread_seconds() - *budget.slow_since > kSecondsOnceSlow;
}

bool is_users(lua_State* lua, lua_Debug* frame) {
  lua_getinfo(lua, "Sl", frame);
  return std::strcmp(frame->source, kUserSource) == 0;
}

void watch(lua_State* lua, lua_Debug* event) {
  Budget& budget = Budget::of(lua);
  if (event->event == LUA_HOOKLINE) {
    if (is_users(lua, event)) budget.last_line = event->currentline;
  } else if (is_stop_requested()) {
    budget.stop(lua, Fault("it was interrupted"));
  } else if (is_out_of_time(budget)) {
    budget.stop(lua, Fault(fmt::format("it ran past the limit of {} instructions or 3 seconds for "
                                       "one call; look for a loop that never ends",
                                       with_commas(kMostInstructions))));
  }
}

}  // namespace

Budget& Budget::of(lua_State* lua) { return HostState::of(lua).budget; }

Fault Budget::out_of_memory() {
  return Fault(
      fmt::format("it ran past the limit of {} MiB of memory; look for a table or a text "
                  "that grows without end",
                  Heap::kMostBytes >> 20U));
}

void Budget::start_call(lua_State* lua, int events) {
  instructions = 0;
  slow_since.reset();
  last_line = 0;
  fault.reset();
  lua_sethook(lua, watch, LUA_MASKCOUNT | events, kInstructionsBetweenChecks);
}

int Budget::stop(lua_State* lua, const Fault& why) {
  if (!fault) fault = Fault(why.what(), why.line != 0 ? why.line : running_line(lua));
  lua_pushnil(lua);
  return lua_error(lua);
}

std::int64_t& instructions_on_this_thread() {
  thread_local std::int64_t count = 0;
  return count;
}

int running_line(lua_State* lua) {
  lua_Debug frame{};
  for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
    if (is_users(lua, &frame)) return frame.currentline;
  }
  return 0;
}

}  // namespace alea::lua
