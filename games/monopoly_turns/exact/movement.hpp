// How one token goes round a Monopoly board when cards are replaced, as a graph.
#pragma once

#include <functional>

#include "alea/exact/graph.hpp"
#include "alea/model/games/monopoly_turns.hpp"

namespace alea::exact {

// What to record when a token comes to rest on a square without a deck. `roll` is the last one, and
// is known only on a utility; `card` is the one that led there, or null.
using ArrivalRecord = std::function<Record(int square, int roll, const Card* card)>;

bool leaves(const JailPolicy& policy, int tries);

// It records the variables of MonopolyTurns. `tries` have failed if the token starts in jail.
Graph movement_graph(const MonopolyTurns& game, const JailPolicy& policy, int tries = 0,
                     const ArrivalRecord& on_arrival = {});

// The same from jail, where the first choice is given and the policy makes the later ones.
Graph movement_from_jail(const MonopolyTurns& game, const JailPolicy& policy, int tries, bool pays);

// Refuses decks whose cards can send a token from card to card for ever.
void refuse_endless_turns(const Graph& movement, const Setup& setup);

}  // namespace alea::exact
