// An unfolded game whose choices are all made, as a graph.
#pragma once

#include <functional>
#include <vector>

#include "alea/exact/graph.hpp"
#include "alea/model/games/own/unfolding.hpp"

namespace alea::exact {

Graph played_graph(const Unfolding& all);

// The options that are taken at an open choice, each as often.
using Taken = std::function<std::vector<std::uint32_t>(Unfolding::Id choice)>;

// The mean visits to each choice that comes up, in the order of the nodes.
std::vector<std::pair<Unfolding::Id, double>> choices_met(const Unfolding& all,
                                                          const Taken& taken = {});

}  // namespace alea::exact
