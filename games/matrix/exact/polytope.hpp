// The best-response polytope of a game in normal form, in exact arithmetic.
//
// Source: Avis, Rosenberg, Savani and von Stengel, Enumeration of Nash equilibria for two-player
// games, 2010.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <vector>

namespace alea::exact {

using Mix = std::vector<mpq_class>;  // the chance of each move
// One seat's payoffs, by its own move and then the other seat's.
using PayoffMatrix = std::vector<std::vector<mpq_class>>;
using MoveSet = std::uint32_t;  // a bit for each move

// What each of the seat's moves pays against the other seat's mix.
std::vector<mpq_class> payoffs_against(const PayoffMatrix& payoffs, const Mix& mix);

// A mix of the other seat's that no line of mixes with the same support and responses passes
// through.
struct Vertex {
  Mix mix;
  MoveSet support;    // the moves that it plays
  MoveSet responses;  // this seat's best ones to it
};

std::vector<Vertex> vertices_of(const PayoffMatrix& payoffs);

}  // namespace alea::exact
