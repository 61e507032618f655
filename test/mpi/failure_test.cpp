#include "test/mpi/launch.hpp"

#include <sys/stat.h>

#include <csignal>
#include <thread>

namespace amil::test {
namespace {

// Each rank notes its process id in rank0, rank1..., and then becomes amil-mpi.
const std::string noting_ids =
    "sh -c 'echo $$ >rank${OMPI_COMM_WORLD_RANK:-$PMI_RANK}; exec \"$0\" \"$@\"'";

// The launcher gives the last rank other arguments.
std::string with_odd_rank(const std::string& others, const std::string& last) {
  return fmt::format("{} : -n 1 '{}' {}", others, AMIL_MPI_COMMAND, last);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(rank_failures, cluster)

BOOST_AUTO_TEST_CASE(a_bad_line_in_the_last_ranks_part_is_reported_once_with_its_number) {
  write("edges.txt", read("edges.txt") + "17\n");
  const auto before = listing();
  const ending ended = launch(3, "embed --output z.npy" + matrices);
  BOOST_TEST(ends_with(ended, 3, "edges.txt:2401"));
  BOOST_TEST(occurrences(ended.log, "amil: ") == 1);
  BOOST_TEST((listing() == before));
}

BOOST_AUTO_TEST_CASE(one_rank_without_memory_ends_all_with_one_message) {
  const std::string job = "embed --output z.npy" + matrices;
  const ending ended = launch(2, with_odd_rank(job, job + "--memory-limit 1M"));
  BOOST_TEST(ends_with(ended, 5, "--memory-limit allows 1 MB"));
  BOOST_TEST(occurrences(ended.log, "amil: ") == 1);
  BOOST_TEST(!exists("z.npy"));
}

BOOST_AUTO_TEST_CASE(a_failed_rank_does_not_wait_for_one_that_is_stuck) {
  BOOST_REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
  const ending ended = launch(1, with_odd_rank("embed --epochs many", "embed --config pipe"));
  BOOST_TEST(ends_with(ended, 2, "amil: "));
}

BOOST_AUTO_TEST_CASE(after_a_signal_or_a_killed_rank_the_checkpoint_resumes_on_any_ranks) {
  const std::string job = "embed --epochs 300 --dimensions 8 --width 16 --batch-size 64" + matrices;
  const std::string resumable = job + "--output z.npy --checkpoint c ";
  succeed_on(2, job + "--output whole.npy");

  process stopped(folder, launch_line(2, resumable));
  stopped.await_log("Epoch 30/");
  stopped.send(SIGUSR1);
  const ending ended = stopped.wait();
  BOOST_TEST(ended.code != 0);
  BOOST_TEST(occurrences(ended.log, "is saved in c") == 1, ended.log);

  process killed(folder, launch_line(2, resumable + "--checkpoint-every 0.05", noting_ids));
  killed.await_log("Epoch ");
  kill(std::stoi(read("rank1")), SIGKILL);
  BOOST_TEST(killed.wait().code != 0);
  BOOST_TEST(!exists("z.npy"));

  std::filesystem::copy(folder / "c", folder / "copy");
  BOOST_TEST(says(succeed_on(2, resumable).log, "Resuming"));
  BOOST_TEST(same("z.npy", "whole.npy"));
  BOOST_TEST(says(succeed(job + "--output one.npy --checkpoint copy").log, "Resuming"));
  BOOST_TEST(says(succeed_on(3, job + "--output three.npy --checkpoint copy").log, "Resuming"));
  BOOST_TEST(recovery("one.npy") > 0.9);
}

BOOST_AUTO_TEST_CASE(after_a_signal_the_others_wait_for_a_slow_checkpoint) {
  const std::string small = "embed --epochs 1000 --dimensions 8 --width 16 --batch-size 64 ";
  process job(
      folder,
      launch_line(2, small + "--output z.npy --checkpoint c --checkpoint-every 600" + matrices));
  job.await_log("Epoch 100/");
  std::filesystem::remove(folder / "c");
  BOOST_REQUIRE(mkfifo((folder / "c").c_str(), 0600) == 0);  // Saving now waits for its reader.
  job.send(SIGUSR1);
  std::this_thread::sleep_for(std::chrono::seconds(6));  // Past every time limit of ours.
  std::filesystem::create_directory(folder / "reader");  // For a log of its own.
  process(folder / "reader", "timeout 20 cat ../c >../saved").wait();
  const ending ended = job.wait();
  BOOST_TEST(occurrences(ended.log, "is saved in c") == 1, ended.log);
  succeed("apply --model saved --output z.npy" + matrices);
}

BOOST_AUTO_TEST_CASE(tasks_that_mpi_has_not_joined_are_refused) {
  const std::string job = fmt::format("'{}' embed --output z.npy {}", AMIL_MPI_COMMAND, matrices);
  BOOST_TEST(ends_with(shell("SLURM_STEP_NUM_TASKS=8 " + job), 2, "--mpi=pmix"));
  BOOST_TEST(!exists("z.npy"));
  const std::string daemons = "export SLURM_STEP_NUM_TASKS=8 && ";
  BOOST_TEST(shell(daemons + launch_line(2, "inspect" + matrices)).code == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
