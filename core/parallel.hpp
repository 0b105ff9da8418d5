// Threads, from oneTBB.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace alea {

inline constexpr int kMostThreads = 4096;

// One for each core that the process may run on, or fewer under a cgroup's CPU quota.
int hardware_threads();

// Does the work with this many threads for all that it does in parallel, or with a note and
// fewer if the process's limits allow no more.
void with_threads(int threads, const std::function<void()>& work);
int threads_at_hand();

// 1, 2, 4 and so on, and last `most`.
std::vector<int> thread_counts(int most);

// Calls `each` with 0..count-1. If calls throw, the one with the lowest number is thrown on, so
// an error does not depend on the threads.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& each);

}  // namespace alea
