// Threads, from oneTBB.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace alea {

inline constexpr int kMostThreads = 4096;

// One for each core that the process may run on, or fewer under a cgroup's CPU quota.
int hardware_threads();

// Runs `work` with this many threads for its parallel loops. If the process's limits allow fewer,
// it uses fewer and says so.
void with_threads(int threads, const std::function<void()>& work);
int current_threads();

// 1, 2, 4 and so on, and last `most`.
std::vector<int> thread_counts(int most);

// Calls `each` with 0..count-1. If several calls throw, the lowest-numbered exception is rethrown,
// so the error does not depend on scheduling.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& each);

// Calls `prepare` with 0..count-1 on any threads. Each call returns the work that finishes it, and
// those are done one at a time, in order. Only a few are waiting at once. Exceptions are as above.
using Finish = std::function<void()>;
void in_pipeline(std::size_t count, const std::function<Finish(std::size_t)>& prepare);

}  // namespace alea
