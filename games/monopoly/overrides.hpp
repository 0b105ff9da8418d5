// The decisions in which a script overrides a built-in Monopoly strategy.
#pragma once

#include <cstdint>
#include <optional>

#include "games/monopoly/position.hpp"
#include "script/script.hpp"

namespace alea::monopoly {

enum class Decision : std::uint8_t { buy, bid, build, lift, trade, leave_jail };

struct Question {
  Decision decision;
  int seat;
  int deed = Deeds::kNone;
  Money price = 0;   // what a yes costs
  DeedSet gets = 0;  // in a trade
  DeedSet gives = 0;
};

class Overrides {
 public:
  Overrides() = default;
  Overrides(const Strategy& strategy, const Deeds& deeds);

  bool empty() const { return covered_ == 0; }
  bool covers(Decision decision) const { return has(covered_, static_cast<int>(decision)); }

  // If not, it cannot tell one property of a group from another.
  bool sees_property() const { return sees_property_; }

  // `usual` is what the strategy does without the script, and what an answer of nil means.
  template <class Choice>
  Choice decide(const Question& question, const Position& at, const Deeds& deeds,
                Choice usual) const {
    if (!covers(question.decision)) return usual;
    return static_cast<Choice>(ask(question, at, deeds, static_cast<Money>(usual)));
  }

 private:
  // A bid, or 1 for yes and 0 for no.
  Money ask(const Question& question, const Position& at, const Deeds& deeds, Money usual) const;

  std::optional<Script> script_;
  Names deed_names_;
  Names group_names_;
  bool sees_property_ = false;
  std::uint64_t covered_ = 0;
};

}  // namespace alea::monopoly
