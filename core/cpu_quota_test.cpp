#include "core/cpu_quota.hpp"

#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea {
namespace {

TEST_CASE("the CPU quota is the tightest of a version 2 cgroup and those above it") {
  const testing::Scratch root;
  CHECK_FALSE(cpu_quota(root.path("")));
  root.write("proc/self/cgroup", "0::/batch/job:7/step\n");
  root.write("proc/self/mountinfo",
             "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
             "30 22 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n");
  root.write("sys/fs/cgroup/batch/job:7/step/cpu.max", "max 100000\n");
  root.write("sys/fs/cgroup/other/cpu.max", "100000 100000\n");
  CHECK_FALSE(cpu_quota(root.path("")));
  root.write("sys/fs/cgroup/batch/job:7/step/cpu.max", "800000 100000\n");
  CHECK(cpu_quota(root.path("")) == 8);
  root.write("sys/fs/cgroup/batch/cpu.max", "125000 50000\n");
  CHECK(cpu_quota(root.path("")) == 3);
  root.write("sys/fs/cgroup/cpu.max", "1000 100000\n");
  CHECK(cpu_quota(root.path("")) == 1);
}

TEST_CASE("a version 1 CPU quota is found where a container has its own cgroup mounted") {
  const testing::Scratch root;
  root.write("proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/docker/abc\n0::/\n");
  root.write(
      "proc/self/mountinfo",
      "31 22 0:27 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"
      "32 22 0:28 /docker/abc /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  CHECK_FALSE(cpu_quota(root.path("")));
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "200000\n");
  CHECK(cpu_quota(root.path("")) == 2);
}

}  // namespace
}  // namespace alea
