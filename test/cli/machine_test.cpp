#include "adapters/cli/process/machine.hpp"

#include "test/cli/workspace.hpp"

namespace amil::test {

BOOST_FIXTURE_TEST_SUITE(machine, workspace)

BOOST_AUTO_TEST_CASE(the_tightest_ancestor_counts_in_cgroup_v2) {
  write("proc/self/cgroup", "0::/slurm/job_7/step_0\n");
  write("sys/fs/cgroup/slurm/cpu.max", "800000 100000\n");
  write("sys/fs/cgroup/slurm/job_7/cpu.max", "250000 100000\n");
  write("sys/fs/cgroup/slurm/job_7/memory.max", "4294967296\n");
  write("sys/fs/cgroup/slurm/job_7/step_0/cpu.max", "max 100000\n");
  write("sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max\n");
  const cli::cgroup_limits limits = cli::read_cgroup_limits(folder);
  BOOST_TEST(limits.cores.value_or(0) == 2.5);
  BOOST_TEST(limits.bytes.value_or(0) == 4294967296U);
}

BOOST_AUTO_TEST_CASE(a_container_sees_its_cgroup_v1_at_the_top_of_the_mount) {
  write("proc/self/cgroup", "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "1000000\n");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  const cli::cgroup_limits limits = cli::read_cgroup_limits(folder);
  BOOST_TEST(cli::default_threads({}, limits) == 1U);
  BOOST_TEST(cli::machine_memory(limits).bytes == 1000000U);
}

BOOST_AUTO_TEST_CASE(an_unlimited_cgroup_leaves_the_machine) {
  write("proc/self/cgroup", "4:memory:/\n1:cpu:/\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  const cli::cgroup_limits limits = cli::read_cgroup_limits(folder);
  BOOST_TEST(!limits.cores.has_value());
  BOOST_TEST(cli::machine_memory(limits).source == "the machine");
}

BOOST_AUTO_TEST_CASE(the_default_threads_respect_slurm_and_the_affinity) {
  const std::string inspect = " && " + amil_line("inspect --edges edges.txt");
  for (const std::string limit :
       {"export SLURM_CPUS_PER_TASK=1", "export SLURM_CPUS_ON_NODE=1",
        "taskset -pc \"$(awk '/Cpus_allowed_list/ {print $2 + 0}' /proc/self/status)\" $$"}) {
    BOOST_TEST(says(shell(limit + inspect).out, "Threads     1\n"));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
