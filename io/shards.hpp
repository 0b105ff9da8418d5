// The results of a run's shards, added up.
#pragma once

#include <set>

#include "io/stored_result.hpp"

namespace alea {

class Shards {
 public:
  // Refuses a result of another study, or one that has games in common with an earlier one.
  void add(const std::string& path);
  void add(const StoredResult& stored, const std::string& path);

  // Of the whole run.
  const Study& study() const { return study_; }
  const std::string& source() const { return sources_[0]; }

  // How `other` differs from the study of these shards; nothing if it is the same.
  std::optional<std::string> difference_from(const Study& other) const;

  // Null if no shard has any.
  const PlayedGames* games_of(std::size_t job) const;

  // A sentence naming what is missing, given each job's number of games; empty if nothing is.
  std::string missing(const std::vector<std::uint64_t>& games) const;

 private:
  struct Piece {
    std::uint64_t end;
    std::size_t source;
  };

  struct Sum {
    PlayedGames played;
    std::map<std::uint64_t, Piece> pieces;  // by their first game
  };

  [[noreturn]] void refuse(const std::string& why) const {
    throw InputError({sources_.back()}, why);
  }
  void add_games(const PlayedGames& more);
  void add_piece(sim::Range games, Sum& sum) const;

  Study study_;
  Names sources_;
  std::set<std::uint64_t> counts_;  // the N of each shard's I/N
  std::map<std::size_t, Sum> jobs_;
};

}  // namespace alea
