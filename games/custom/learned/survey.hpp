// What the positions of a game hold, as found in sample games. A network's inputs are made from it.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "core/words.hpp"
#include "games/custom/position.hpp"

namespace alea::learning {

// One field of a position, such as `score[2]`, and the values that were found there.
struct Field {
  enum class Key : std::uint8_t {
    name,
    index,
    length,  // of the list that it is in
  };

  Key key = Key::index;
  std::string name;
  std::int64_t index = 0;

  std::vector<double> numbers;  // ascending; a number in between is interpolated
  Names texts;
  Names letters;           // in place of very many texts: the letters found at each place in them
  bool is_flag = false;    // it may be true or a table, and may be something else
  bool is_count = false;   // always a number, and never below 0; a 0 there needs no input
  std::vector<int> parts;  // the fields of a table
};

// The first fields are the roots of the others.
enum Root : std::uint8_t { kState, kRolled, kChosen, kStepNumber, kRoots };

// Of the rolls and choices of a step, the latest so many are read.
inline constexpr std::size_t kLatestMoves = 24;

struct Survey {
  std::vector<Field> fields;
  bool counts_steps = false;  // `max_steps` ended some games, so the step's number is an input
  bool is_partial = false;    // the positions hold more fields than these
};

// Seeing a position twice is the same as seeing it once.
class Surveyor {
 public:
  Surveyor() : seen_(kRoots) {}

  void add(const LuaPosition& position, int step_number);
  Survey survey(bool counts_steps) const;

 private:
  struct Seen {
    Field field;
    std::set<double> numbers;
    std::set<std::string, std::less<>> texts;
    bool was_table = false;
    bool was_true = false;
    bool was_missing = false;
  };
  struct Visit;
  using Entries = std::vector<std::pair<vm::TValue, vm::TValue>>;

  void add_value(std::size_t visit, std::vector<Visit>& visits);
  void add_entries(std::size_t visit, const Entries& entries, std::vector<Visit>& visits);
  int new_part(int whole, Field field);

  std::vector<Seen> seen_;
  bool is_partial_ = false;
};

}  // namespace alea::learning
