// `table`, and the ways to go through a table. Each does as script/prelude.lua does.
#include <algorithm>
#include <array>
#include <bit>

#include "script/vm/library.hpp"
#include "script/vm/slow_paths.hpp"

namespace alea::vm {
namespace {

constexpr std::int64_t kFuelOfACheckedCall = 30;
constexpr std::int64_t kLongestRange = 1'000'000;

TValue item_of(Machine& machine, TValue list, std::int64_t index) {
  return op_get(&machine, list, integer(index), kAnyTag | kSlowPath);
}

TValue set_items(const Arguments& in) {
  std::int64_t index = in[1].bits;
  for (const TValue& item : in.from(2)) op_set(&in.machine, in[0], integer(index++), load(&item));
  return nil();
}

TValue next_item(const Arguments& in) {
  const TValue index = op_successor(&in.machine, in[1]);
  const TValue item = item_of(in.machine, in[0], index.bits);
  return item.tag == kNil ? in.give(std::array{item}) : in.give(std::array{index, item});
}

TValue base_ipairs(const Arguments& in) {
  const TValue iterator = reference(&in.machine.running().ipairs_iterator, kFunction);
  return in.give(std::array{iterator, op_check_table(&in.machine, in[0]), integer(0)});
}

TValue quick_get(const Table& table, TValue key) {
  TValue value = nil();
  return try_to_get(reference(&table, kTable), key, kAnyTag, &value) ? value : raw_get(table, key);
}

// Gives the walk's next key that still has a value, and that value. Nothing at its end.
std::optional<KeyValue> advance(const Arguments& in, Walk& walk) {
  while (walk.passed < walk.keys.size()) {
    const TValue key = load(&walk.keys[walk.passed++]);
    const TValue value = quick_get(*walk.table, key);
    if (value.tag != kNil) return KeyValue{key, value};
    // The sandbox would ask a fallback about the key that has been removed.
    in.require(walk.table->rest == nullptr || walk.table->rest->fallback == nullptr);
  }
  return std::nullopt;
}

struct PairsIterator : Closure {
  mutable Walk walk;
};

TValue base_pairs(const Arguments& in) {
  auto* iterator = in.machine.make<PairsIterator>(1);
  *iterator = {{&in.machine.running().pairs_iterator},
               {&in.table(0), sorted_keys(in.machine, in.table(0)), 0}};
  return reference(iterator, kFunction);
}

TValue next_pair(const Arguments& in) {
  const auto entry = advance(in, static_cast<const PairsIterator*>(in.self)->walk);
  in.machine.result_count = entry ? 2 : 0;
  if (!entry) return nil();
  store(&in.machine.results[1], entry->value);
  return entry->key;
}

TValue base_next(const Arguments& in) {
  Machine& machine = in.machine;
  Table& table = in.table(0);
  const TValue after = in[1];
  std::vector<Walk>& walks = machine.running().walks;
  machine.burn(std::ssize(walks));
  auto walk = std::ranges::find(walks, &table, &Walk::table);
  const bool goes_on = walk != walks.end() && walk->passed > 0 && after.tag != kNil &&
                       are_identical(walk->keys[walk->passed - 1], after);
  if (!goes_on) {
    if (walk != walks.end()) walks.erase(walk);
    Walk fresh = {&table, sorted_keys(machine, table), 0};
    if (after.tag == kNil) {
      if (fresh.keys.empty()) return in.give(std::array{nil()});
      return in.give(std::array{fresh.keys[0], raw_get(table, fresh.keys[0])});
    }
    while (fresh.passed < fresh.keys.size() &&
           !comes_before(machine, after, fresh.keys[fresh.passed]))
      ++fresh.passed;
    walk = walks.insert(walks.end(), fresh);
  }
  const auto entry = advance(in, *walk);
  if (entry) return in.give(std::array{entry->key, entry->value});
  walks.erase(walk);
  return in.give(std::array{nil()});
}

// The length of the first argument, which is about to be changed.
std::int64_t length_to_change(const Arguments& in) {
  Table& list = in.table(0);
  if (list.owner != in.machine.owner) in.machine.make_writable(list);
  return op_length(&in.machine, in[0]).bits;
}

TValue table_insert(const Arguments& in) {
  if (in.count == 2) return op_append(&in.machine, in[0], in[1]);
  const std::int64_t length = length_to_change(in);
  const std::int64_t at = in.whole(1);
  in.require(in.count == 3 && at >= 1 && at <= length + 1);
  in.machine.burn(kFuelOfACheckedCall + length - at);
  if (at <= length) {
    op_append(&in.machine, in[0], item_of(in.machine, in[0], length));
    TValue* items = in.table(0).items;
    for (std::int64_t i = length - 1; i >= at; --i) store(&items[i], load(&items[i - 1]));
  }
  op_set(&in.machine, in[0], integer(at), in[2]);
  return nil();
}

TValue table_remove(const Arguments& in) {
  const std::int64_t length = length_to_change(in);
  const std::int64_t at = in.whole_or(1, length);
  in.require(at == length || (at >= 1 && at <= length + 1));
  in.machine.burn(kFuelOfACheckedCall + length - at);
  Table& list = in.table(0);
  const TValue removed = item_of(in.machine, in[0], at);
  if (at < 1 || at > length) {
    raw_set(in.machine, list, integer(at), nil());
    return removed;
  }
  for (std::int64_t i = at; i < length; ++i) store(&list.items[i - 1], load(&list.items[i]));
  --list.length;
  return removed;
}

// How many keys there are from `first` to `last`.
std::int64_t range_size(const Arguments& in, std::int64_t first, std::int64_t last) {
  if (last < first) return 0;
  in.require(first > -kLongestRange && last < kLongestRange && last - first < kLongestRange);
  in.machine.burn(kFuelOfACheckedCall + last - first);
  return last - first + 1;
}

TValue table_unpack(const Arguments& in) {
  const Table& list = in.table(0);
  const std::int64_t first = in.whole_or(1, 1);
  const std::int64_t last = in[2].tag == kNil ? op_length(&in.machine, in[0]).bits : in.whole(2);
  const std::int64_t count = range_size(in, first, last);
  in.require(count <= kMostResults);
  for (std::int64_t i = 0; i < count; ++i)
    store(&in.machine.results[i], raw_get(list, integer(first + i)));
  in.machine.result_count = static_cast<int>(count);
  return count > 0 ? load(&in.machine.results[0]) : nil();
}

TValue table_pack(const Arguments& in) {
  const TValue list = new_list(in.machine, in.from(0));
  op_set(&in.machine, list, in.machine.strings.name("n"), integer(in.count));
  return list;
}

TValue table_move(const Arguments& in) {
  in.require(in[1].tag == kInteger && in[2].tag == kInteger);  // the sandbox first checks the range
  const TValue from = op_check_table(&in.machine, in[0]);
  const TValue to = op_check_table(&in.machine, in[4].tag == kNil ? from : in[4]);
  const std::int64_t first = in.whole(1);
  const std::int64_t start = in.whole(3);
  const std::int64_t count = range_size(in, first, in.whole(2));
  range_size(in, start, start);
  const bool overlaps = from.bits == to.bits && start > first && start < first + count;
  for (std::int64_t done = 0; done < count; ++done) {
    const std::int64_t i = overlaps ? count - 1 - done : done;
    op_set(&in.machine, to, integer(start + i), item_of(in.machine, from, first + i));
  }
  return to;
}

// The same comparisons in the same order as the sandbox makes, since `less` may be inconsistent.
class MergeSort {
 public:
  explicit MergeSort(const Arguments& in)
      : in_(in),
        list_(in.table(0)),
        length_(list_.length),
        left_(in.machine.make<TValue>((length_ + 1) / 2)) {}

  void sort(std::uint32_t first, std::uint32_t last) {
    if (first >= last) return;
    const std::uint32_t middle = (first + last) / 2;
    sort(first, middle);
    sort(middle + 1, last);
    const std::uint32_t on_the_left = middle - first + 1;
    for (std::uint32_t i = 0; i < on_the_left; ++i) store(&left_[i], load(&list_.items[first + i]));
    for (std::uint32_t at = first, i = 0, j = middle + 1; i < on_the_left; ++at) {
      const bool takes_right = j <= last && is_less(load(&list_.items[j]), load(&left_[i]));
      store(&list_.items[at], load(takes_right ? &list_.items[j++] : &left_[i++]));
    }
  }

 private:
  bool is_less(TValue a, TValue b) {
    if (in_[1].tag <= kFalse) return op_less(&in_.machine, a, b);
    const std::array pair = {a, b};
    const bool answer = in_.machine.call(&in_.machine, in_[1], pair.data(), 2).tag > kFalse;
    in_.require(list_.length == length_ && list_.holes == 0);
    return answer;
  }

  const Arguments& in_;
  Table& list_;
  std::uint32_t length_;
  TValue* left_;
};

TValue table_sort(const Arguments& in) {
  constexpr std::int64_t kFuelToMerge = 60;
  const auto length =
      static_cast<std::uint32_t>(op_length(&in.machine, op_check_table(&in.machine, in[0])).bits);
  if (length < 2) return nil();
  length_to_change(in);
  in.machine.burn(kFuelToMerge * length * std::bit_width(length));
  MergeSort(in).sort(0, length - 1);
  return nil();
}

}  // namespace

std::span<const Native> table_natives() {
  static constexpr auto kNatives = std::to_array<Native>({
      {"(set items)", entry_of<set_items>, 0},
      {"(next item)", entry_of<next_item>, -1},
      {"(next pair)", entry_of<next_pair>, -1},
      {"ipairs", entry_of<base_ipairs>, -1},
      {"pairs", entry_of<base_pairs>, 1},
      {"next", entry_of<base_next>, -1},
      {"table.insert", entry_of<table_insert>, 0},
      {"table.remove", entry_of<table_remove>, 1},
      {"table.unpack", entry_of<table_unpack>, -1},
      {"table.pack", entry_of<table_pack>, 1},
      {"table.move", entry_of<table_move>, 1},
      {"table.sort", entry_of<table_sort>, 0},
  });
  return kNatives;
}

}  // namespace alea::vm
