// Results that were stored as JSON.
#pragma once

#include <optional>

#include "engine/engine.hpp"

namespace alea {

struct MergeOptions {
  bool allows_partial = false;  // merges what there is, though shards are missing
  std::optional<double> alpha;  // overrides the stored alpha of a `validate`
};

// Merges a run's shards into one result.
Result merge_results(const Names& paths, const MergeOptions& options, Engine& engine);

// The first study's result, with the others under `others`. The shards of a run are added up.
Result open_results(const Names& paths, const MergeOptions& options, Engine& engine);

}  // namespace alea
