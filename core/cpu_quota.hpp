// The share of the processors that a container or a batch system allows, through Linux's cgroups.
#pragma once

#include <filesystem>
#include <optional>

namespace alea {

// The tightest quota of this process's cgroup and those above it, rounded up to whole processors.
// `root` is the folder that holds proc and sys.
std::optional<int> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace alea
