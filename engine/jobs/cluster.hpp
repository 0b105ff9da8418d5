// The processes of one command under mpirun. Rank 0 coordinates; the others are workers.
#pragma once

#include <string>

#include "core/words.hpp"

namespace alea {

// Every rank makes the same calls, in the same order.
class Cluster {
 public:
  virtual ~Cluster() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;

  // Rank 0's message, on every rank.
  virtual std::string broadcast(std::string message) = 0;

  // On rank 0, every rank's message; on the others, none.
  virtual Names gather(const std::string& message) = 0;
};

}  // namespace alea
