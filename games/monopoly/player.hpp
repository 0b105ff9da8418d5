// One seat's decisions. Each is a function of the position alone.
#pragma once

#include <array>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "alea/model/digest.hpp"
#include "alea/model/games/monopoly/style.hpp"

namespace alea::monopoly {

// By deed: how many times its printed rent it collects in a rival's turn, on average.
using Footfall = std::vector<double>;

inline constexpr Money kNever = std::numeric_limits<Money>::max();

// Gathers the least cash with which any of some choices could be made, so that they need not be
// weighed again until the seat has that much or the position changes.
struct Threshold {
  Money cash = kNever;

  bool note_and_check(Money needed, Money in_hand) {
    cash = std::min(cash, needed);
    return in_hand >= needed;
  }
};

// A seat's part in a shortage of houses or of hotels.
struct Demand {
  int street = Deeds::kNone;  // where the next would go
  int count = 0;
  Money limit = 0;  // its highest bid for that one
};

class Player {
 public:
  Player(int seat, Style style, std::shared_ptr<const Deeds> deeds, const Footfall& footfall);

  const Style& style() const { return style_; }

  // What a colour is worth to it when complete, over the prices of its streets.
  Money premium(int group) const { return premiums_[group]; }

  bool buys(const Position& at, int deed) const;
  Money bid(const Position& at, int deed) const;
  bool leaves_jail(const Position& at, Money fine) const;

  // Whether it pays for this out of the cash in hand. `wanted` is what it thinks apart from the
  // price.
  bool spends(const Question& question, bool wanted, const Position& at,
              Threshold& threshold) const {
    const Money cash = own(at).cash;
    const bool usual =
        threshold.note_and_check(wanted ? question.price + style_.reserve : kNever, cash);
    if (!style_.script.covers(question.decision)) return usual;
    return threshold.note_and_check(question.price, cash) &&
           style_.script.decide(question, at, *deeds_, usual);
  }

  bool accepts(const Question& trade, const Position& at) const;

  // What it spends on next: a mortgaged deed to lift, a street to build on, or kNone.
  int next_outlay(const Position& at, Threshold& threshold) const;

  // With less cash than this it has no outlay in any position.
  Money least_to_spend() const { return least_to_spend_; }

  // Whether it pays off a mortgage as it receives the deed, which saves paying the interest twice.
  bool lifts_at_once(const Position& at, int deed) const;

  Demand demand(const Position& at, bool for_hotels) const;

  // What it gives up next to meet a debt: a street to sell a building from, or if that deed has no
  // building, a deed to mortgage. It must have one or the other.
  int next_sacrifice(const Position& at) const;

  // What it has worked out from the exact landings.
  void add_to(Digest& digest) const { digest.add_all(premiums_).add_all(outlays_); }

 private:
  // A whole number, so that rounding picks no move. Its low bits are the deed, which breaks ties.
  using Rank = std::int64_t;

  // A building or a lifted mortgage. Its rank is by rent for each unit of money.
  struct Outlay {
    Money needs = kNever;  // the cash with which it usually says yes
    Rank rank = 0;
  };

  // The row of `outlays_` for mortgaged deeds. The others are by the level built up from.
  static constexpr int kLift = kHotel;

  const Seat& own(const Position& at) const { return at.seats[seat_]; }
  const Deed& deed_of(int deed) const { return (*deeds_)[deed]; }

  const Outlay& outlay_on(const Position& at, int deed) const {
    return outlays_[at.level[deed] + (kLift * int{has(at.mortgaged, deed)})][deed];
  }

  void rank_outlays(int deed, double footfall);
  Money stake_in(const Position& at, int deed) const;
  DeedSet sites(const Position& at) const;
  int best_outlay(const Position& at, DeedSet among, bool wanted, Threshold& threshold) const;
  int best_by_script(const Position& at, DeedSet among, bool wanted, Threshold& threshold) const;
  bool saves_up_for(const Position& at, DeedSet among) const;

  int seat_;
  Style style_;
  std::shared_ptr<const Deeds> deeds_;
  std::vector<Money> premiums_;
  bool scripts_outlays_;
  Money least_to_spend_ = kNever;
  std::array<std::array<Outlay, kMostDeeds>, kLift + 1> outlays_{};
};

using Players = std::vector<Player>;

}  // namespace alea::monopoly
