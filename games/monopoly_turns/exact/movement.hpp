// The Markov chain of one token on a Monopoly board, with cards drawn with replacement.
#pragma once

#include <functional>

#include "exact/graph.hpp"
#include "games/monopoly_turns/monopoly_turns.hpp"

namespace alea::exact {

// What to record when a token comes to rest on a square without a deck. `roll` is the last one, and
// is known only on a utility; `card` is the one that led there, or null.
using ArrivalRecord = std::function<Record(int square, int roll, const Card* card)>;

// The chances that it pays to leave, or else stays.
Number chance_of_choice(const JailPolicy& policy, int tries, bool pays);

// The graph records the variables of MonopolyTurns. If the token starts in jail, `tries` is the
// number of its failed tries.
Graph movement_graph(const MonopolyTurns& game, const JailPolicy& policy, int tries = 0,
                     const ArrivalRecord& on_arrival = {});

// The same from jail, where the first choice is given and the policy makes the later ones.
Graph movement_from_jail(const MonopolyTurns& game, const JailPolicy& policy, int tries, bool pays);

// Refuses decks whose cards can send a token from card to card for ever.
void refuse_endless_turns(const Graph& movement, const Setup& setup);

}  // namespace alea::exact
