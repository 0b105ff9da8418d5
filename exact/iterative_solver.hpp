// Solves a cycle that is too tangled to be taken apart, by going round it until nothing is left.
#pragma once

#include <span>
#include <vector>

#include "alea/exact/graph.hpp"
#include "alea/exact/number.hpp"
#include "alea/model/solution.hpp"

namespace alea::exact {

// It follows what is still inside, so it knows what it leaves out: less than rounding does. The
// cycle must have a way out.
class Drain {
 public:
  Drain(const Graph& graph, std::span<const NodeId> nodes, const std::vector<bool>& held,
        const Effort& effort = {});

  bool has_a_way_out() const { return has_a_way_out_; }

  // As in Cycle.
  void visits(std::vector<Number>& flow) const;
  void values(std::vector<Number>& gain) const;

 private:
  struct Link {
    std::uint32_t to;  // a position in nodes_
    double chance;
  };

  std::span<const Link> links_of(std::size_t position) const;
  void go_round(std::vector<Number>& amounts, const auto& move_on) const;

  Effort effort_;
  std::vector<NodeId> nodes_;
  std::vector<Link> links_;
  std::vector<std::size_t> first_links_ = {0};
  bool has_a_way_out_ = false;
};

}  // namespace alea::exact
