#include "games/monopoly/player.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace alea::monopoly {
namespace {

// Rents climb fastest up to the third house, so a set is valued as if built no further.
constexpr int kLevelValued = 3;

double rent_at(const Deed& street, int level) {
  return static_cast<double>(level == 0 ? 2 * street.rents[0] : street.rents[level]);
}

constexpr std::int64_t kNoRank = -1;
constexpr std::int64_t kAboveAllBuildings = std::int64_t{1} << 60U;

std::int64_t rank_of(int deed, double rent_in_a_turn, Money cost) {
  const double yield = std::clamp(rent_in_a_turn / static_cast<double>(cost), 0.0, 1e9);
  return (std::llround(1e6 * yield) * kMostDeeds) + deed;
}

int deed_ranked(std::int64_t rank) {
  return rank == kNoRank ? Deeds::kNone
                         : static_cast<int>(static_cast<std::uint64_t>(rank) % kMostDeeds);
}

int lowest_ranked(DeedSet set, const auto& rank) {
  std::int64_t least = kNever;
  for (const int deed : Members(set)) least = std::min(least, rank(deed));
  return deed_ranked(least);
}

Money premium_of(const Group& colour, const Style& style, const Deeds& deeds,
                 const RentRates& rent_rates) {
  if (!colour.is_colour || (colour.deeds & ~style.wanted) != 0) return 0;
  double best = 0;
  for (int level = 0; level <= std::min(kLevelValued, style.build_to); ++level) {
    double gain = 0;
    for (const int street : Members(colour.deeds)) {
      gain += style.horizon * rent_rates[street] * rent_at(deeds[street], level);
      gain -= static_cast<double>(level * deeds[street].house_cost) * style.house_loss;
    }
    best = std::max(best, gain);
  }
  return std::llround(best);
}

}  // namespace

Player::Player(int seat, Style style, std::shared_ptr<const Deeds> deeds,
               const RentRates& rent_rates)
    : seat_(seat),
      style_(std::move(style)),
      deeds_(std::move(deeds)),
      scripts_outlays_(style_.script.covers(Decision::build) ||
                       style_.script.covers(Decision::lift)) {
  for (const Group& group : deeds_->groups) {
    premiums_.push_back(premium_of(group, style_, *deeds_, rent_rates));
  }
  for (int deed = 0; deed < deeds_->size(); ++deed) rank_outlays(deed, rent_rates[deed]);
  if (scripts_outlays_ || style_.mortgage_to > 0) least_to_spend_ = 0;
}

void Player::rank_outlays(int deed, double rent_rate) {
  const Deed& printed = deed_of(deed);
  const double rent = rent_rate * static_cast<double>(printed.rents[0]);
  outlays_[kLift][deed] = {printed.redemption() + style_.reserve,
                           kAboveAllBuildings + rank_of(deed, rent, printed.price)};
  for (int level = 0; level < kHotel && printed.type == SquareType::street; ++level) {
    const double rise = rent_at(printed, level + 1) - rent_at(printed, level);
    outlays_[level][deed] = {level < style_.build_to ? printed.house_cost + style_.reserve : kNever,
                             rank_of(deed, rent_rate * rise, printed.house_cost)};
  }
  least_to_spend_ =
      std::min({least_to_spend_, outlays_[kLift][deed].needs, outlays_[0][deed].needs});
}

// The premium if the deed completes its own set, and half of that if it spoils a rival's.
Money Player::stake_in(const Position& at, int deed) const {
  const DeedSet others = deed_of(deed).peers & ~only(deed);
  const int holder = others == 0 ? seat_ : at.owner[first_of(others)];
  if (holder == kBank || (others & ~at.seats[holder].deeds) != 0) return 0;
  const Money whole = premium(deed_of(deed).group);
  return holder == seat_ ? whole : whole / 2;
}

Money Player::mortgage_value(DeedSet deeds) const {
  Money value = 0;
  for (const int deed : Members(deeds)) value += deed_of(deed).mortgage;
  return value;
}

// What it can spend on a deed.
inline Money Player::funds(const Position& at) const {
  if (style_.credit == 0) return own(at).cash;
  return own(at).cash +
         rounded(style_.credit * static_cast<double>(mortgage_value(loose_deeds(at))));
}

bool Player::buys(const Position& at, int deed) const {
  const Money price = deed_of(deed).price;
  const Money left = funds(at) - price;
  const bool usual =
      has(style_.wanted, deed) && (left >= style_.reserve || (left >= 0 && stake_in(at, deed) > 0));
  return style_.script.decide({Decision::buy, seat_, deed, price}, at, *deeds_, usual);
}

Money Player::bid(const Position& at, int deed) const {
  const Money price = deed_of(deed).price;
  const Money stake = stake_in(at, deed);
  const Money spare = std::max<Money>(0, funds(at) - (stake > 0 ? 0 : style_.reserve));
  const Money value = has(style_.wanted, deed) ? price + stake : 0;
  const Money usual = std::min(spare, rounded(style_.bid_limit * static_cast<double>(value)));
  return style_.script.decide({Decision::bid, seat_, deed, price}, at, *deeds_, usual);
}

bool Player::leaves_jail(const Position& at, Money fine) const {
  const bool late = (at.built() & ~own(at).deeds) != 0;
  const Money price = own(at).all_jail_cards() > 0 ? 0 : fine;
  const bool usual = (late ? style_.leaves_late : style_.leaves_early) && own(at).cash >= price;
  return style_.script.decide({Decision::leave_jail, seat_, Deeds::kNone, price}, at, *deeds_,
                              usual);
}

bool Player::accepts(const Question& trade, const Position& at) const {
  return style_.script.decide(trade, at, *deeds_, true);
}

// The streets that it could build on now, if it had the cash.
inline DeedSet Player::sites(const Position& at) const {
  DeedSet sites = own(at).in_sets & at.lowest & ~at.at_level[kHotel];
  for (const int street : Members(own(at).in_sets & at.mortgaged)) sites &= ~deed_of(street).peers;
  if (at.houses == 0) sites &= at.at_level[kHousesInAHotel];
  if (at.hotels == 0) sites &= ~at.at_level[kHousesInAHotel];
  return sites;
}

inline int Player::best_outlay(const Position& at, DeedSet among, bool wanted,
                               Threshold& threshold) const {
  if (scripts_outlays_) return best_by_script(at, among, wanted, threshold);
  if (!wanted) return Deeds::kNone;
  const Money cash = own(at).cash;
  Threshold gathered = threshold;
  Rank best = kNoRank;
  const auto consider = [&](const Outlay& outlay) {
    // kNoRank has every bit set, so this needs no branch.
    best = std::max(best, outlay.rank | -Rank{!gathered.note_and_check(outlay.needs, cash)});
  };
  for (const int deed : Members(among & at.mortgaged)) consider(outlays_[kLift][deed]);
  for (const int street : Members(among & ~at.mortgaged))
    consider(outlays_[at.level[street]][street]);
  threshold = gathered;
  return deed_ranked(best);
}

// The script is not asked where its answer cannot matter, or is known. Whatever is bought resets
// the threshold, so that needs only the cases in which nothing is.
int Player::best_by_script(const Position& at, DeedSet among, bool wanted,
                           Threshold& threshold) const {
  Rank best = kNoRank;
  Question last = {Decision::build, seat_};
  bool spends_on_last = false;
  for (const int deed : Members(among)) {
    const auto [needs, rank] = outlay_on(at, deed);
    if (rank < best) continue;
    const Question question =
        has(at.mortgaged, deed) ? Question{Decision::lift, seat_, deed, deed_of(deed).redemption()}
                                : Question{Decision::build, seat_, deed, deed_of(deed).house_cost};
    const bool looks_the_same =
        last.deed != Deeds::kNone && !style_.script.sees_property() &&
        has(deed_of(deed).peers, last.deed) && question.decision == last.decision &&
        question.price == last.price && at.level[deed] == at.level[last.deed];
    if (!looks_the_same)
      spends_on_last = spends(last = question, wanted && needs != kNever, at, threshold);
    if (spends_on_last) best = rank;
  }
  return deed_ranked(best);
}

bool Player::saves_up_for(const Position& at, DeedSet among) const {
  Money most = 0;
  for (const int deed : Members(among)) {
    const Money needs = outlay_on(at, deed).needs;
    most = std::max(most, needs == kNever ? 0 : needs);
  }
  return most > own(at).cash;
}

// Only if its loose deeds can pay for a whole building. That depends on more than its cash, so it
// looks again on every turn.
int Player::mortgage_to_build(const Position& at, Threshold& threshold) const {
  Money least = kNever;
  for (const int street : Members(sites(at))) {
    if (at.level[street] < style_.mortgage_to) least = std::min(least, outlay_on(at, street).needs);
  }
  if (least == kNever) return Deeds::kNone;
  threshold.cash = 0;
  const DeedSet loose = loose_deeds(at);
  return own(at).cash + mortgage_value(loose) >= least ? next_to_liquidate(at) : Deeds::kNone;
}

// Complete sets come first: their mortgages, then their buildings.
int Player::next_outlay(const Position& at, Threshold& threshold) const {
  const DeedSet mortgages = own(at).deeds & at.mortgaged;
  const DeedSet for_sets = (mortgages & own(at).in_sets) | sites(at);
  const int for_a_set = best_outlay(at, for_sets, true, threshold);
  const DeedSet others = mortgages & ~for_sets;
  if (for_a_set != Deeds::kNone) return for_a_set;
  if (style_.mortgage_to > 0) {
    if (const int loose = mortgage_to_build(at, threshold); loose != Deeds::kNone) return loose;
  }
  if (others == 0) return Deeds::kNone;
  if (style_.lift_reserve > 0 && !threshold.note_and_check(style_.lift_reserve, own(at).cash))
    return Deeds::kNone;
  return best_outlay(at, others, !saves_up_for(at, for_sets), threshold);
}

bool Player::lifts_at_once(const Position& at, int deed) const {
  Threshold unused;
  const bool wanted =
      has(own(at).in_sets, deed) || (sites(at) == 0 && own(at).cash >= style_.lift_reserve);
  return spends({Decision::lift, seat_, deed, deed_of(deed).mortgage}, wanted, at, unused);
}

Demand Player::demand(const Position& at, bool for_hotels) const {
  const DeedSet full = at.at_level[kHousesInAHotel];
  const DeedSet open = sites(at) & (for_hotels ? full : ~full);
  Threshold unused;
  const int next = best_outlay(at, open, true, unused);
  if (next == Deeds::kNone) return {};

  const int top = for_hotels ? kHotel : std::min(kHousesInAHotel, style_.build_to);
  int room = 0;
  for (const int street : Members(own(at).in_sets)) {
    if ((deed_of(street).peers & open) != 0) room += std::max(0, top - at.level[street]);
  }
  const Money cost = deed_of(next).house_cost;
  const Money spare = own(at).cash - style_.reserve;
  return {.street = next,
          .count = static_cast<int>(std::max<Money>(1, std::min<Money>(room, spare / cost))),
          .limit = std::max(
              cost, std::min(spare, rounded(style_.bid_limit * static_cast<double>(2 * cost))))};
}

// It mortgages all that it can before it sells a building, and complete sets last. It puts off
// selling a hotel that the bank has too few houses to break up.
int Player::next_to_liquidate(const Position& at) const {
  const auto as_a_deed = [&](int deed) { return outlays_[kLift][deed].rank; };
  const DeedSet free = own(at).deeds & ~at.mortgaged;
  if (const DeedSet loose = loose_deeds(at)) return lowest_ranked(loose, as_a_deed);
  if (const DeedSet bare = free & at.highest & ~at.built()) return lowest_ranked(bare, as_a_deed);
  const DeedSet tops = free & at.highest;
  const DeedSet houses = tops & ~at.at_level[kHotel];
  return lowest_ranked(at.houses < kHousesInAHotel && houses != 0 ? houses : tops,
                       [&](int street) { return outlays_[at.level[street] - 1][street].rank; });
}

}  // namespace alea::monopoly
