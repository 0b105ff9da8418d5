// A file that holds the games of a command so far.
#pragma once

#include <set>

#include "alea/app/store/stored_result.hpp"

namespace alea::app {

class Checkpoint {
 public:
  // Reads the file if there is one. Refuses one that is damaged, or is no checkpoint.
  explicit Checkpoint(std::string path);

  const std::string& path() const { return path_; }

  // A config that has no seed takes the one that was drawn for it before.
  void lend_seeds(Request& request) const;

  // Hands over the games stored. Refuses them if they are not the start of this resolved request's.
  GamesByJob resume(const Request& request);

  // Atomic and durable. A failure leaves the earlier file as it was, and so does finding that
  // another run has written it. Only what the file holds can show that, not its time or its inode.
  void save(const Request& request, const GamesByJob& games);

 private:
  [[noreturn]] void refuse(const std::string& why, const std::string& cure) const;

  std::string path_;
  std::set<std::string> own_seals_;  // of the file as it was read, and each time it was saved
  std::optional<Request> stored_;
  GamesByJob games_;
};

// JSON with a checksum added as its last field.
std::string sealed(std::string json);

// Refuses the text unless it is a checkpoint that is as it was sealed.
StoredResult unsealed(std::string_view text, const std::string& source);

}  // namespace alea::app
