// A JSON result or a checkpoint, read back. They share their layout and its version.
#pragma once

#include <map>

#include "engine/result/played.hpp"
#include "engine/study/study.hpp"
#include "io/field.hpp"
#include "io/json_input.hpp"

namespace alea {

inline constexpr int kResultFormat = 1;

// The largest sweep allowed gives about half of this.
inline constexpr std::size_t kLargestResult = std::size_t{2} << 30U;

using GamesByJob = std::map<std::size_t, PlayedGames>;

class StoredResult {
 public:
  // Refuses a newer format, and another dice stream.
  StoredResult(std::string_view json, std::string source, Figures figures = Figures::skipped);

  Field root() const { return {root_, source_}; }
  bool is_checkpoint() const { return root_.find("checksum") != nullptr; }
  bool played_games() const;

  Study study() const;
  GamesByJob games() const;

 private:
  Value root_;
  std::string source_;
};

// A checksum of the job, ranges and tally. It is stored with them, to detect damage.
std::string checksum_of(const PlayedGames& played);

// The games of one entry of `results`.
PlayedGames read_played(const Field& entry);

// Refuses stored games that these measures could not have given.
void refuse_unfit_games(const PlayedGames& played, const Measures& measures,
                        const std::string& source);

// Whether its counts agree with one another, and are small enough that two can be added.
bool is_sound(const Tally& tally);

}  // namespace alea
