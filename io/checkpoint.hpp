// A file that holds the games of a command so far.
#pragma once

#include <set>

#include "io/stored_result.hpp"

namespace alea {

class Checkpoint {
 public:
  // Reads the file if there is one. Refuses one that is damaged, or is not a checkpoint.
  explicit Checkpoint(std::string path);

  const std::string& path() const { return path_; }

  // Gives each config that has no seed the one stored for it.
  void restore_seeds(Study& study) const;

  // Returns the stored games. Refuses them unless they are the first games of this resolved study.
  GamesByJob resume(const Study& study);

  // For `tune`: the list of what the search has measured.
  const Value& readings() const { return readings_; }

  // Atomic and durable. The existing file is kept if the write fails, or if another run has written
  // to it. That is detected by its contents, since its time and inode cannot show it.
  void save(const Study& study, const GamesByJob& games, const Value& readings = Value::List());

 private:
  std::string path_;
  std::set<std::string> own_suffixes_;  // of the file as read, and after each save
  std::optional<Study> stored_;
  GamesByJob games_;
  Value readings_ = Value::List();
};

// JSON with a checksum added as its last field.
std::string with_checksum(std::string json);

// Parses a checkpoint. Refuses any other text, and a checksum that does not match.
StoredResult parse_checkpoint(std::string_view text, const std::string& source);

}  // namespace alea
