#include "games/keeping/keep.hpp"

namespace alea {

Keep KeepTable::rank_and_keep(const HandIndex& index, const KeepSituation& at) const {
  return keep(at.rolls_left, index.rank_in_size(at.dice));
}

}  // namespace alea
