// One seat's decisions. Each is a function of the position alone.
#pragma once

#include <array>
#include <limits>
#include <memory>
#include <vector>

#include "core/digest.hpp"
#include "games/monopoly/style.hpp"

namespace alea::monopoly {

// By deed: how many times its printed rent it collects in a rival's turn, on average.
using RentRates = std::vector<double>;

inline constexpr Money kNever = std::numeric_limits<Money>::max();

// Tracks the least cash at which any of the choices seen becomes affordable. They need not be
// considered again until the seat has that much or the position changes.
struct Threshold {
  Money cash = kNever;

  bool note_and_check(Money needed, Money in_hand) {
    cash = std::min(cash, needed);
    return in_hand >= needed;
  }
};

// What a seat wants to buy in a shortage of houses or hotels.
struct Demand {
  int street = Deeds::kNone;  // where the next would go
  int count = 0;
  Money limit = 0;  // its highest bid for that one
};

class Player {
 public:
  Player(int seat, Style style, std::shared_ptr<const Deeds> deeds, const RentRates& rent_rates);

  const Style& style() const { return style_; }

  // The value to it of a complete colour, beyond the prices of the streets.
  Money premium(int group) const { return premiums_[group]; }

  bool buys(const Position& at, int deed) const;
  Money bid(const Position& at, int deed) const;
  bool leaves_jail(const Position& at, Money fine) const;

  // Whether it pays for this out of its cash. `wanted` says whether it would if price were no
  // object.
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

  // What it spends on next: a mortgaged deed to lift, a street to build on, or kNone. It may also
  // be a deed outside its sets, to mortgage so that it can build.
  int next_outlay(const Position& at, Threshold& threshold) const;

  // With less cash than this it never builds or lifts a mortgage.
  Money least_to_spend() const { return least_to_spend_; }

  // Whether it pays off a mortgage as it receives the deed, which saves paying the interest twice.
  bool lifts_at_once(const Position& at, int deed) const;

  Demand demand(const Position& at, bool for_hotels) const;

  // What it liquidates next to meet a debt: a street to sell a building from or, if that deed has
  // no building, a deed to mortgage. It must have one or the other.
  int next_to_liquidate(const Position& at) const;

  // Adds the values that it derived from the exact landing probabilities.
  void add_to(Digest& digest) const { digest.add_all(premiums_).add_all(outlays_); }

 private:
  // An integer, so that rounding errors cannot change a move. The low bits hold the deed, which
  // breaks ties.
  using Rank = std::int64_t;

  // Buying a building or lifting a mortgage, ranked by rent per unit of cost.
  struct Outlay {
    Money needs = kNever;  // the least cash at which it does so, scripts aside
    Rank rank = 0;
  };

  // The row of `outlays_` for mortgaged deeds. The others are by the level built up from.
  static constexpr int kLift = kHotel;

  const Seat& own(const Position& at) const { return at.seats[seat_]; }
  const Deed& deed_of(int deed) const { return (*deeds_)[deed]; }

  const Outlay& outlay_on(const Position& at, int deed) const {
    return outlays_[at.level[deed] + (kLift * int{has(at.mortgaged, deed)})][deed];
  }

  void rank_outlays(int deed, double rent_rate);
  Money stake_in(const Position& at, int deed) const;
  DeedSet loose_deeds(const Position& at) const {
    return own(at).deeds & ~at.mortgaged & ~own(at).in_sets;
  }
  Money mortgage_value(DeedSet deeds) const;
  Money funds(const Position& at) const;
  int mortgage_to_build(const Position& at, Threshold& threshold) const;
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
