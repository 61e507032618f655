#include <fmt/format.h>

#include "adapters/cli/process/machine.hpp"

#include "test/cli/workspace.hpp"

#include <csignal>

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

BOOST_AUTO_TEST_CASE(openmps_binding_costs_no_core) {
  // Wide networks put the estimate in gigabytes, where the process's own size does not show.
  const std::string inspect = amil_line("inspect --edges edges.txt --width 8192");
  BOOST_TEST(shell("export OMP_PROC_BIND=true && " + inspect).out == shell(inspect).out);
}

BOOST_AUTO_TEST_CASE(slurms_memory_is_a_limit_without_a_cgroup) {
  const std::string job = " && " + amil_line("embed --epochs 0 --output z.npy" + matrices);
  for (const std::string limit :
       {"SLURM_MEM_PER_NODE=2", "SLURM_MEM_PER_CPU=1 SLURM_CPUS_ON_NODE=2"}) {
    BOOST_TEST(ends_with(shell(fmt::format("export {}{}", limit, job)), 5,
                         "Slurm's allocation allows 2 MB"));
  }
  BOOST_TEST(shell("export SLURM_MEM_PER_NODE=0" + job).code == 0);
}

BOOST_AUTO_TEST_CASE(the_most_threads_give_the_bits_of_one) {
  const std::string job = "embed --epochs 1" + matrices;
  succeed(job + "--output one.npy --threads 1");
  succeed(job + "--output most.npy --threads 4096");
  BOOST_TEST(same("most.npy", "one.npy"));
  BOOST_TEST(ends_with(amil(job + "--output z.npy --threads 4097"), 2, "4096"));
}

BOOST_AUTO_TEST_CASE(a_job_that_may_start_no_thread_runs_and_saves_on_a_signal,
                     *boost::unit_test::precondition(is_root)) {
  const std::string job = "embed --threads 4 --dimensions 4" + matrices;
  succeed(job + "--epochs 1 --output expected.npy");
  std::filesystem::permissions(folder, std::filesystem::perms::all);
  const ending ended = shell(as_nobody(job + "--epochs 1 --output z.npy", "--nproc=1"));
  BOOST_TEST(ended.code == 0, ended.log);
  BOOST_TEST(same("z.npy", "expected.npy"));

  process endless(folder,
                  as_nobody(job + "--epochs 1000000 --output z.npy --checkpoint c", "--nproc=1"));
  await("the first checkpoint", [&] { return exists("c"); });
  endless.send(SIGTERM);
  BOOST_TEST(ends_with(endless.wait(), 143, "is saved in c"));
}

BOOST_AUTO_TEST_CASE(any_limit_on_addresses_ends_in_a_result_or_in_code_5) {
  const std::string job = amil_line("embed --quiet --epochs 1 --output z.npy" + matrices);
  int refusals = 0;
  for (int megabytes = 60;; megabytes += 4) {
    BOOST_REQUIRE(megabytes < 1000);
    const std::string limit = "ulimit -v " + std::to_string(megabytes * 1024) + " && ";
    if (refusals == 0 && shell(limit + amil_line("--version")).code != 0) continue;  // No load.
    const ending ended = shell(limit + job);
    if (ended.code == 0) break;
    BOOST_TEST(ends_with(ended, 5, "memory"));
    ++refusals;
  }
  BOOST_TEST(refusals > 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
