// Training shares weights between inputs that mean much the same. The row of "score is 41" is the
// sum of one of its own, one for the size of the score, two for its neighbourhood, and one for any
// item of the same list. So what is learned about 41 carries over to 42, and play still adds up
// only one row for each field.
#pragma once

#include <span>
#include <vector>

#include "games/custom/learned/network.hpp"

namespace alea::learning {

class Sharing {
 public:
  explicit Sharing(const Network& network);

  // How many rows are trained.
  std::size_t parameters() const { return parameters_; }

  // The trained rows that one of the network's rows is the sum of.
  std::span<const Term> terms_of(std::uint32_t row) const { return terms_[row]; }

  void merge(std::span<const Row> parameters, std::span<Row> rows) const;

 private:
  class Builder;

  std::vector<std::vector<Term>> terms_;
  std::size_t parameters_ = 0;
};

}  // namespace alea::learning
