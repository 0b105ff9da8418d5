#pragma once

#include "engine/jobs/cluster.hpp"
#include "engine/jobs/job.hpp"

namespace alea {

using Submit = void (*)(const Plan&, Runner&);

// Plays the jobs that `submit` builds, on this machine's threads and on any other ranks. The
// cluster and the observer may be null.
Result play_jobs(const Plan& plan, Submit submit, sim::Kernel kernel, Cluster* cluster,
                 RunObserver* observer);

}  // namespace alea
