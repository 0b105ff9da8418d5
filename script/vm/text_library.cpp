// Making strings. Games make the same few again and again, so recent results are remembered.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

#include "script/vm/library.hpp"
#include "script/vm/slow_paths.hpp"

namespace alea::vm {
namespace {

constexpr std::int64_t kFuelOfATextCall = 100;
constexpr std::size_t kLongestText = std::size_t{1} << 20U;

// `compute` is pure, and leaves the number of its results in the machine.
template <TValue (*compute)(const Arguments&)>
TValue memoised(const Arguments& in) {
  constexpr std::uint64_t kMultiplier = 0x9E3779B97F4A7C15;
  Machine& machine = in.machine;
  machine.burn(kFuelOfATextCall);
  const Function* function = in.self->function;
  const std::span<const TValue> given = in.from(0);
  const auto moves = [](TValue value) { return value.tag == kTable || value.tag == kFunction; };
  if (in.count > Memo::kMostArguments || std::ranges::any_of(given, moves)) return compute(in);

  std::uint64_t hash = unsigned_of(reference(function, kFunction));
  for (const TValue& value : given)
    hash = (hash ^ (hash >> 29U) ^ unsigned_of(value)) * kMultiplier;
  Memo& memo = machine.memo_for(hash >> 53U);
  if (memo.function == function && memo.count == in.count &&
      std::equal(given.begin(), given.end(), memo.arguments.begin(), are_identical)) {
    return in.give(std::span(memo.results).first(memo.result_count));
  }
  machine.result_count = 1;
  const TValue result = compute(in);
  if (machine.result_count > Memo::kMostKept) return result;
  memo.function = function;
  memo.count = in.count;
  memo.result_count = machine.result_count;
  std::copy_n(machine.results, Memo::kMostKept, memo.results.begin());
  memo.results[0] = result;
  std::ranges::copy(given, memo.arguments.begin());
  return result;
}

TValue call_library(const Arguments& in) {
  std::vector<TValue> results;
  const char* name = in.self->function->name;
  in.require(in.machine.host->call_library(in.machine, name, in.from(0), results));
  return in.give(results);
}

void append_number(std::string& text, auto number, auto... format) {
  std::array<char, 512> digits;  // enough for %.99f
  text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number, format...).ptr);
}

// The sign of NaN is up to the C compiler, so it cannot be trusted.
void append_piece(const Arguments& in, std::string& text, TValue value) {
  if (value.tag == kString) {
    text += text_of(value);
    if (text.size() > kLongestText) fail(&in.machine, kOutOfMemory);
  } else if (value.tag == kInteger) {
    append_number(text, value.bits);
  } else {
    const double real = to_float(&in.machine, value);
    in.require(!std::isnan(real));
    const std::size_t start = text.size();
    append_number(text, real, std::chars_format::general, 14);
    if (text.find_first_not_of("-0123456789", start) == std::string::npos) text += ".0";
  }
}

void append_as_text(const Arguments& in, std::string& text, TValue value) {
  in.machine.check_own(value);
  switch (value.tag) {
    case kNil:
      text += "nil";
      return;
    case kFalse:
    case kTrue:
      text += value.tag == kTrue ? "true" : "false";
      return;
    case kTable:
      in.machine.running().warn_once(in.machine, "");
      text += "table";
      return;
    case kFunction:
      text += "function";
      return;
    default:
      return append_piece(in, text, value);
  }
}

TValue concatenate(const Arguments& in) {
  std::string text;
  for (const TValue& piece : in.from(0)) append_piece(in, text, piece);
  return in.machine.make_string(text);
}

TValue base_tostring(const Arguments& in) {
  std::string text;
  append_as_text(in, text, in[0]);
  return in.machine.make_string(text);
}

// A negative position counts from the end.
TValue string_sub(const Arguments& in) {
  if (in[0].tag != kString) return call_library(in);
  const std::string_view text = text_of(in[0]);
  const auto position = [&](std::int64_t given) {
    return given < 0 ? given + std::ssize(text) + 1 : given;
  };
  const std::int64_t first = std::max<std::int64_t>(1, position(in.whole(1)));
  const std::int64_t last = std::min<std::int64_t>(std::ssize(text), position(in.whole_or(2, -1)));
  return in.machine.make_string(first <= last ? text.substr(first - 1, last - first + 1) : "");
}

TValue table_concat(const Arguments& in) {
  const Table& list = in.table(0);
  const std::int64_t length = op_length(&in.machine, in[0]).bits;
  const std::int64_t first = in.whole_or(2, 1);
  const std::int64_t last = in.whole_or(3, length);
  in.require(first >= 1 && last <= length && (in[1].tag == kNil || in[1].tag == kString));
  in.machine.burn(kFuelOfATextCall + length);
  std::string text;
  for (std::int64_t i = first; i <= last; ++i) {
    if (i > first && in[1].tag == kString) append_piece(in, text, in[1]);
    append_piece(in, text, list.items[i - 1]);
  }
  return in.machine.make_string(text);
}

// Writes %d, %s or %.2f, where `rest` follows the percent sign. False for any other conversion.
bool append_converted(const Arguments& in, std::string& text, std::string_view& rest,
                      TValue value) {
  const bool is_fixed =
      rest.size() >= 3 && rest[0] == '.' && rest[1] >= '0' && rest[1] <= '9' && rest[2] == 'f';
  if (is_fixed && is_number(value) && std::isfinite(to_float(&in.machine, value))) {
    append_number(text, to_float(&in.machine, value), std::chars_format::fixed, rest[1] - '0');
  } else if (rest.starts_with('d') && is_number(value)) {
    append_number(text, wrapped(to_bits(&in.machine, value)).bits);
  } else if (rest.starts_with('s')) {
    append_as_text(in, text, value);
  } else {
    return false;
  }
  rest.remove_prefix(is_fixed ? 3 : 1);
  return true;
}

TValue string_format(const Arguments& in) {
  if (in[0].tag != kString) return call_library(in);
  std::string text;
  std::string_view rest = text_of(in[0]);
  for (int next = 1;;) {
    const std::size_t percent = rest.find('%');
    text += rest.substr(0, percent);
    if (percent == std::string_view::npos) {
      // The sandbox warns of a table even among the arguments that are left over.
      for (const TValue& unused : in.from(next)) in.require(unused.tag != kTable);
      return in.machine.make_string(text);
    }
    rest.remove_prefix(percent + 1);
    if (rest.starts_with('%')) {
      text += '%';
      rest.remove_prefix(1);
      continue;
    }
    if (next == in.count || !append_converted(in, text, rest, in[next])) return call_library(in);
    ++next;
  }
}

}  // namespace

TValue ask_sandbox(const Arguments& arguments) { return memoised<call_library>(arguments); }

std::span<const Native> text_natives() {
  static constexpr auto kNatives = std::to_array<Native>({
      {"(concat)", entry_of<memoised<concatenate>>, 1},
      {"tostring", entry_of<memoised<base_tostring>>, 1},
      {"string.format", entry_of<memoised<string_format>>, 1},
      {"string.sub", entry_of<memoised<string_sub>>, 1},
      {"table.concat", entry_of<table_concat>, 1},
  });
  return kNatives;
}

}  // namespace alea::vm
