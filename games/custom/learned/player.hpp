// A trained player in a seat.
#pragma once

#include <memory>
#include <vector>

#include "core/digest.hpp"
#include "games/custom/learned/trained.hpp"

namespace alea::learning {

// Thread-safe.
class Player {
 public:
  Player(std::shared_ptr<const Lookahead> lookahead, int seats, Trained trained);

  const Trained& trained() const { return trained_; }
  const Rewards& rewards() const { return lookahead_->rewards(); }
  const Digest& digest() const { return digest_; }

  int choose(const Question& question, Rng& rng) const;

  struct Opinion {
    double value;   // as Rewards::shown() gives it, of what is to come from the choice on
    double chance;  // that it takes the option
  };
  std::vector<Opinion> opinions(const Question& question) const;

 private:
  std::shared_ptr<const Lookahead> lookahead_;
  Trained trained_;
  Network network_;
  Digest digest_;
};

}  // namespace alea::learning
