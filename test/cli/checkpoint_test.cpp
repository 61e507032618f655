#include "test/cli/workspace.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <random>
#include <thread>

namespace amil::test {

BOOST_FIXTURE_TEST_SUITE(checkpoints, workspace)

BOOST_AUTO_TEST_CASE(each_signal_saves_and_the_same_command_ends_with_the_same_bits) {
  const std::string job =
      "embed --epochs 400 --dimensions 8 --width 32 --batch-size 128" + matrices;
  const std::string line = amil_line(job + "--output resumed.npy --checkpoint c");
  succeed(job + "--output whole.npy");
  std::string saved_epoch;
  for (const int signal : {SIGTERM, SIGINT, SIGUSR1}) {
    process running(folder, line);
    // The second line of progress comes after the periodic save, so the signal's save is needed.
    await("progress", [&] { return occurrences(contents(folder / ".log"), "Epoch") >= 2; });
    running.send(signal);
    const ending ended = running.wait();
    BOOST_TEST(ends_with(ended, 128 + signal, " is saved in c"));
    BOOST_TEST(!exists("resumed.npy"));
    if (!saved_epoch.empty()) {
      BOOST_TEST(says(ended.log, "Resuming from epoch " + saved_epoch + ' '));
    }
    saved_epoch = std::to_string(std::stoi(ended.log.substr(ended.log.rfind("Epoch ") + 6)));
    BOOST_TEST(std::stoi(saved_epoch) >= 40);
  }
  BOOST_TEST(ends_with(shell(line), 0, "Resuming from epoch " + saved_epoch + ' '));
  BOOST_TEST(same("whole.npy", "resumed.npy"));
}

BOOST_AUTO_TEST_CASE(kill_9_at_any_moment_loses_nothing) {
  std::mt19937 random(11);
  for (const char* preset : {"default --epochs 60", "paper --epochs 8"}) {
    const std::string job = fmt::format("embed {} --preset {} ", matrices, preset);
    succeed(job + "--output whole.npy --save-model whole.model");
    const std::string again =
        job + "--output z.npy --save-model m --checkpoint c --checkpoint-every 0";
    std::filesystem::remove(folder / "c");
    std::filesystem::remove(folder / "z.npy");
    for (int round = 0; round < 8; ++round) {
      process running(folder, amil_line(again));
      if (round % 4 != 0) running.await_log("Threads");
      std::this_thread::sleep_for(std::chrono::milliseconds(random() % 120));
      running.send(SIGKILL);
      const ending ended = running.wait();
      BOOST_TEST((ended.code == 128 + SIGKILL || ended.code == 0), ended.log);
      BOOST_TEST((!exists("z.npy") || same("whole.npy", "z.npy")));
    }
    succeed(again + " --threads 3");
    BOOST_TEST(same("whole.npy", "z.npy"));
    BOOST_TEST(same("whole.model", "m"));
  }
}

BOOST_AUTO_TEST_CASE(a_signal_ends_a_job_that_is_stuck_reading) {
  const std::filesystem::path pipe = folder / "pipe.txt";
  BOOST_REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
  const auto before = listing();
  process running(folder, amil_line("embed --edges pipe.txt --output z.npy --checkpoint c"));
  int writer = -1;
  await("a reader", [&] { return (writer = open(pipe.c_str(), O_WRONLY | O_NONBLOCK)) >= 0; });
  running.send(SIGTERM);
  BOOST_TEST(ends_with(running.wait(), 143, "stopped by SIGTERM"));
  close(writer);
  BOOST_TEST((listing() == before));
}

BOOST_AUTO_TEST_CASE(a_checkpoint_of_other_data_or_options_is_refused_and_kept) {
  const std::string job = "embed --output z.npy --checkpoint c --epochs 2 ";
  succeed("embed --output z.npy --save-model m --epochs 2 --seed 3" + matrices);
  succeed(job + "--seed 3" + matrices);
  const std::string saved = read("c");
  write("other.txt", read("edges.txt") + "0 599\n");
  std::string features = read("features.mtx");
  features[features.size() - 2] = '2';
  write("other.mtx", features);
  for (const std::string& other :
       {matrices, matrices + "--seed 4", matrices + "--seed 3 --epochs 3",
        matrices + "--seed 3 --dimensions 8", matrices + "--seed 3 --warm-start m",
        std::string("--seed 3 --edges edges.txt"),
        std::string("--seed 3 --edges other.txt --features features.mtx"),
        std::string("--seed 3 --edges edges.txt --features other.mtx")}) {
    BOOST_TEST(ends_with(amil(job + other), 6, "left as it is"));
  }
  BOOST_TEST((read("c") == saved));
}

BOOST_AUTO_TEST_CASE(a_file_that_is_no_checkpoint_is_kept_but_an_empty_one_is_used) {
  const std::string job = "embed --output z.npy --checkpoint c --epochs 1" + matrices;
  write("c", "my thesis");
  BOOST_TEST(ends_with(amil(job), 6, "left as it is"));
  BOOST_TEST(read("c") == "my thesis");
  write("c", "");
  succeed(job);
  BOOST_TEST(!read("c").empty());
}

BOOST_AUTO_TEST_CASE(a_warm_starts_checkpoint_resumes_and_is_a_model) {
  succeed("embed --output z.csv --save-model m --epochs 2 --dimensions 8" + tables);
  const std::string job = "embed --warm-start m --epochs 3 --checkpoint c" + tables;
  succeed(job + "--output first.csv");
  BOOST_TEST(says(succeed(job + "--output second.csv").log, "Resuming from epoch 5"));
  succeed("apply --model c --output applied.csv" + tables);
  BOOST_TEST(same("first.csv", "second.csv"));
  BOOST_TEST(same("first.csv", "applied.csv"));
}

BOOST_AUTO_TEST_CASE(training_goes_on_when_only_the_checkpoint_does_not_fit_on_the_disk) {
  const std::string job =
      "embed --output z.npy --dimensions 2 --epochs 2 --checkpoint c" + matrices;
  BOOST_TEST(ends_with(shell("ulimit -f 32 && " + amil_line(job)), 0, "without this checkpoint"));
  BOOST_TEST(npy_values("z.npy").size() == vertices * 2U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
