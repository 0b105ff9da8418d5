#include "core/cpu_quota.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <vector>

#include "core/parallel.hpp"
#include "core/words.hpp"

namespace alea {
namespace {

namespace fs = std::filesystem;

std::vector<Names> fields_by_line(const fs::path& path, char separator) {
  std::ifstream file(path);
  std::vector<Names> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(split(line, separator));
  return lines;
}

bool lists_cpu(const std::string& controllers) {
  return find_name("cpu", split(controllers, ',')).has_value();
}

// From the top of a mounted hierarchy down to the group. A container may see only a subtree.
std::vector<fs::path> folders_down_to(const fs::path& group, bool is_v2, const fs::path& root) {
  constexpr std::size_t kFewestFields = 10;
  for (const Names& mount : fields_by_line(root / "proc/self/mountinfo", ' ')) {
    if (mount.size() < kFewestFields) continue;
    const std::string& type = mount[mount.size() - 3];
    if (is_v2 ? type != "cgroup2" : (type != "cgroup" || !lists_cpu(mount.back()))) continue;
    const fs::path below = group.lexically_relative(mount[3]);
    if (below.empty() || *below.begin() == "..") continue;
    std::vector<fs::path> folders = {root / fs::path(mount[4]).relative_path()};
    for (const fs::path& part : below) folders.push_back(folders.back() / part);
    return folders;
  }
  return {};
}

// With no quota, version 2 has the word "max" and version 1 has -1.
std::optional<int> quota_in(const fs::path& folder, bool is_v2) {
  double quota = 0;
  double period = 0;
  if (is_v2) {
    std::ifstream(folder / "cpu.max") >> quota >> period;
  } else {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::min<double>(std::ceil(quota / period), kMostThreads));
}

}  // namespace

std::optional<int> cpu_quota(const fs::path& root) {
  std::optional<int> tightest;
  // Each line is NUMBER:CONTROLLERS:PATH, and version 2 names no controllers.
  for (const Names& line : fields_by_line(root / "proc/self/cgroup", ':')) {
    if (line.size() < 3 || !(line[1].empty() || lists_cpu(line[1]))) continue;
    const bool is_v2 = line[1].empty();
    const std::string group = join({line.begin() + 2, line.end()}, ":");
    for (const fs::path& folder : folders_down_to(group, is_v2, root)) {
      const std::optional<int> quota = quota_in(folder, is_v2);
      if (quota && (!tightest || quota < tightest)) tightest = quota;
    }
  }
  return tightest;
}

}  // namespace alea
