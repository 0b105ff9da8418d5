// A game of Monopoly that a test plays a turn at a time.
#pragma once

#include <fmt/format.h>

#include "games/monopoly/exact/exact.hpp"
#include "games/monopoly/sim/turns.hpp"
#include "sim/trace.hpp"
#include "testing/helpers.hpp"

namespace alea::testing {

// The setting for a position whose seats are these TOML tables.
inline std::string seats_setting(const std::string& seats) {
  return fmt::format("rules.position.seats=[{}]", seats);
}

// Seats count from 1 here, as in a config, and properties go by their squares.
class MonopolyFixture {
 public:
  explicit MonopolyFixture(const Setup& setup)
      : game_(setup), turns_(game_, exact::policies(game_, setup)), table_(turns_.start()) {}

  // The players are passive, unless the settings say otherwise.
  explicit MonopolyFixture(const std::string& seats, Names settings = {})
      : MonopolyFixture(setup_of(seats, std::move(settings))) {}

  // After its first turn.
  MonopolyFixture(const std::string& seats, Names settings, const std::vector<int>& faces)
      : MonopolyFixture(seats, std::move(settings)) {
    turn(faces);
  }

  // Its table refers to its rules.
  MonopolyFixture(const MonopolyFixture&) = delete;
  MonopolyFixture& operator=(const MonopolyFixture&) = delete;

  // Fails unless the turn uses exactly these faces. A card's is its place among the unseen.
  void turn(const std::vector<int>& faces) {
    const std::optional<sim::GivenFaces> given = sim::GivenFaces{faces, {}};
    sim::Trace trace{.values = std::vector<std::int64_t>(game_.measures().variables.size())};
    sim::TracedDice dice({0, 0, sim::Draw(sim::monopoly::Turns::draw_width())}, given, trace);
    sim::NarratingSink sink{{}, trace};
    turns_.step(table_, dice, sink);
    table_.story = nullptr;
    sim::refuse_unused_faces(given, trace);
    story_ = join(trace.lines, "\n");
  }

  const sim::monopoly::Turns& turns() const { return turns_; }
  const monopoly::Position& at() const { return table_.at; }
  const sim::monopoly::Deck& deck(int name) const { return table_.decks[name]; }
  const std::string& story() const { return story_; }  // of the last turn
  bool over() const { return turns_.over(table_); }
  int next() const { return at().mover + 1; }

  const monopoly::Seat& seat(int number) const { return at().seats[number - 1]; }
  bool plays(int number) const { return table_.plays(number - 1); }
  Money cash(int number) const { return seat(number).cash; }
  int square(int number) const { return seat(number).square; }

  // 0 for the bank.
  int owner(int square) const { return at().owner[deed_on(square)] + 1; }
  bool mortgaged(int square) const { return monopoly::has(at().mortgaged, deed_on(square)); }

  std::vector<int> levels(std::vector<int> squares) const {
    for (int& square : squares) square = int{at().level[deed_on(square)]};
    return squares;
  }

 private:
  static Setup setup_of(const std::string& seats, Names settings) {
    settings.insert(settings.begin(), {"players=passive", seats_setting(seats)});
    return scenario_of("monopoly", settings).setup();
  }

  int deed_on(int square) const { return game_.deeds->on_square[square]; }

  Monopoly game_;
  sim::monopoly::Turns turns_;
  sim::monopoly::Table table_;
  std::string story_;
};

}  // namespace alea::testing
