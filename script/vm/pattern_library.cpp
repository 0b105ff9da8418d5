// The searches that call back into a script. The sandbox finds all the matches first, with the
// functions of script/matches.lua.
#include <algorithm>
#include <array>
#include <vector>

#include "script/vm/library.hpp"

namespace alea::vm {
namespace {

std::vector<TValue> from_sandbox(const Arguments& in, const char* name,
                                 std::span<const TValue> given) {
  std::vector<TValue> results;
  in.require(in.machine.host->call_library(in.machine, name, given, results));
  return results;
}

// Takes one match's captures off the front of a list of matches.
std::span<const TValue> take_match(std::span<const TValue>& matches) {
  const std::span<const TValue> captures = matches.subspan(1, matches[0].bits);
  matches = matches.subspan(1 + captures.size());
  return captures;
}

struct MatchIterator : Closure {
  mutable std::span<const TValue> matches;
};

TValue next_match(const Arguments& in) {
  std::span<const TValue>& matches = static_cast<const MatchIterator*>(in.self)->matches;
  return in.give(matches.empty() ? matches : take_match(matches));
}

TValue string_gmatch(const Arguments& in) {
  const std::vector<TValue> found = from_sandbox(in, "gmatch_matches", in.from(0));
  auto* matches = in.machine.make<TValue>(found.size());
  auto* iterator = in.machine.make<MatchIterator>(1);
  *iterator = {{&in.machine.running().gmatch_iterator},
               {matches, std::ranges::copy(found, matches).out}};
  return reference(iterator, kFunction);
}

TValue string_gsub(const Arguments& in) {
  Machine& machine = in.machine;
  const TValue replacer = in[2];
  if (replacer.tag != kTable && replacer.tag != kFunction) return ask_sandbox(in);
  std::vector<TValue> given = {in[0], in[1], in[3]};
  const std::vector<TValue> found = from_sandbox(in, "gsub_matches", given);
  for (std::span<const TValue> matches = found; !matches.empty();) {
    const std::span<const TValue> captures = take_match(matches);
    given.push_back(replacer.tag == kTable ? machine.slow_get(&machine, replacer, captures[0])
                                           : machine.call(&machine, replacer, captures.data(),
                                                          static_cast<int>(captures.size())));
    in.require(given.back().tag != kTrue && given.back().tag != kTable);
  }
  return in.give(from_sandbox(in, "gsub_in_turn", given));
}

}  // namespace

std::span<const Native> pattern_natives() {
  static constexpr auto kNatives = std::to_array<Native>({
      {"(next match)", entry_of<next_match>, -1},
      {"string.gmatch", entry_of<string_gmatch>, 1},
      {"string.gsub", entry_of<string_gsub>, -1},
  });
  return kNatives;
}

}  // namespace alea::vm
