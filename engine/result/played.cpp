#include "alea/app/play/played.hpp"

#include "alea/model/digest.hpp"

namespace alea::app {

std::string check_of(const Played& played) {
  Digest digest;
  digest.add(played.job).add_all(played.ranges).add_all(played.tally.neighbours);
  for (const Sums& sums : played.tally.sums) {
    for (const Int128 sum : {sums.values, sums.squares, sums.products}) {
      digest.add(static_cast<std::uint64_t>(sum)).add(static_cast<std::uint64_t>(sum >> 64U));
    }
    digest.add_all(sums.histogram);
  }
  return digest.text();
}

}  // namespace alea::app
