// The results of a run's shards, added up.
#pragma once

#include <set>

#include "alea/app/store/stored_result.hpp"

namespace alea::app {

class Shards {
 public:
  // Refuses a result of another study, or one that has games in common with an earlier one.
  void add(const std::string& path);
  void add(const StoredResult& stored, const std::string& path);

  // Of the whole run.
  const Request& request() const { return request_; }
  const std::string& source() const { return sources_[0]; }

  // Why a result of that request would not belong here, if it would not.
  std::optional<std::string> difference_from(const Request& other) const;

  // Null if no shard has any.
  const Played* games_of(std::size_t job) const;

  // A sentence that names what is missing of so many games in each job; empty if nothing is.
  std::string missing(const std::vector<std::uint64_t>& games) const;

 private:
  struct Piece {
    std::uint64_t end;
    std::size_t source;
  };

  struct Sum {
    Played played;
    std::map<std::uint64_t, Piece> pieces;  // by their first game
  };

  void add_games(const Played& more);
  void add_piece(sim::Range games, Sum& sum) const;

  Request request_;
  Names sources_;
  std::set<std::uint64_t> counts_;  // the N of each shard's I/N
  std::map<std::size_t, Sum> jobs_;
};

}  // namespace alea::app
