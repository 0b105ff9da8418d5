// Packs and unpacks a game's state, to the very bytes that the sandbox's own packer gives. It gives
// up on a state that the sandbox would refuse, and on one with a changed constant.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "script/vm/machine.hpp"
#include "script/vm/packed_format.hpp"

namespace alea::vm {

class StatePacker {
 public:
  // `names` are the strings that are packed as their numbers.
  StatePacker(Machine& machine, const Instance& game, const std::vector<std::string>& names);

  // The bytes last until the next call.
  std::string_view pack(TValue state);
  TValue unpack(std::string_view bytes);

 private:
  struct Met {
    Table* table;
    char* sizes_at;       // while packing
    packed::Sizes sizes;  // while unpacking
  };

  // An entry whose key is a table that play has made. It waits until that table has a number.
  struct Waiting {
    packed::Number owner;
    KeyValue entry;
  };

  template <class T>
  void put(T item);
  void put_whole(std::int64_t number);
  void put_value(TValue value);
  void put_other(TValue value);
  void put_contents();
  packed::Length put_sorted_entries(const Table& table, packed::Length items);
  bool put_entries_with_known_keys();
  bool is_met(const Table& table) const;
  void check_size();

  template <class T>
  T take();
  std::int64_t take_whole(std::uint8_t tag);
  TValue take_value();
  void take_entry(Table& table);
  void take_contents();

  Machine& machine_;
  const Instance& game_;
  std::vector<TValue> names_;
  std::vector<char> buffer_;
  char* out_ = nullptr;
  const char* in_ = nullptr;
  std::vector<Met> tables_;
  std::size_t done_ = 0;  // of the tables
  std::vector<KeyValue> entries_;
  std::vector<Waiting> waiting_;
};

}  // namespace alea::vm
