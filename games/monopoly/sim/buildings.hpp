// Buying and selling houses and hotels, from a bank that may be short of them.
#pragma once

#include "games/monopoly/sim/table.hpp"

namespace alea::sim::monopoly {

inline Money resale_price(const Deed& street) { return street.house_cost / 2; }

// Makes one seat's purchases of buildings at the end of one turn.
class Builder {
 public:
  Builder(Table& table, int seat) : table_(table), seat_(seat) {}

  // The seat wants the next building on this street. In a shortage a rival may outbid it.
  void buy_building(int street);

 private:
  int uncontested(int stock, bool for_hotels) const;
  void auction(bool for_hotels);

  Table& table_;
  int seat_;
  int uncontested_houses_ = 0;  // what it may buy before the rivals are asked again
  int uncontested_hotels_ = 0;
};

// The street must be among the highest of its colour.
void sell_building(Table& table, int seat, int street);

void clear_buildings(Table& table, int seat);

}  // namespace alea::sim::monopoly
