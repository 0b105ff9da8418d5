#include "alea/model/policy.hpp"

namespace alea {

int EveryCourse::below(int count) {
  if (used_ == draws_.size()) draws_.push_back({0, count});
  return draws_[used_++].value;
}

double EveryCourse::one_in() const {
  double ways = 1;
  for (const Draw& draw : draws_) ways *= draw.count;
  return ways;
}

bool EveryCourse::next() {
  used_ = 0;
  while (!draws_.empty() && ++draws_.back().value == draws_.back().count) draws_.pop_back();
  return !draws_.empty();
}

}  // namespace alea
