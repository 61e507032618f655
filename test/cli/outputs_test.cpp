#include "test/cli/workspace.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>

namespace amil::test {
namespace {

const std::string short_job = "embed --quiet --epochs 1 --dimensions 4" + workspace::matrices;

}  // namespace

BOOST_FIXTURE_TEST_SUITE(outputs, workspace)

BOOST_AUTO_TEST_CASE(a_descriptor_is_written_through_at_its_position) {
  write("job.log", "earlier\n");
  const std::string job = amil_line(short_job + "--output z.npy --report /dev/stdout");
  BOOST_TEST(shell("(" + job + ") >>job.log").code == 0);
  BOOST_TEST(read("job.log").starts_with("earlier\n{"));
  BOOST_TEST(shell("{ echo before; (" + job + "); echo after; } >job.log").code == 0);
  BOOST_TEST(read("job.log").starts_with("before\n{"));
  BOOST_TEST(read("job.log").ends_with("}\nafter\n"));
  BOOST_TEST(ends_with(amil(short_job + "--output z.npy --report /dev/fd/9"), 4, "/dev/fd/9"));
  BOOST_TEST(ends_with(amil(short_job + "--output z.npy --report /dev/fd/9 9<job.log"), 4, "fd/9"));
}

BOOST_AUTO_TEST_CASE(pipes_and_devices_take_outputs) {
  succeed(short_job + "--output z.csv --save-model m");
  const auto piped = [&](const std::string& flags) {
    return shell("(" + amil_line(short_job + flags) + ") | cat").out;
  };
  BOOST_TEST((piped("--output z.npy --save-model /dev/fd/3 3>&1") == read("m")));
  BOOST_TEST(
      (piped("--output /dev/stdout --report /dev/null --save-model /dev/null") == read("z.csv")));
  BOOST_TEST(says(piped("--output z.npy --report /dev/stdout"), "peak_memory_bytes"));
  std::filesystem::create_symlink("/dev/stdout", folder / "out.npy");
  BOOST_TEST((piped("--output out.npy") == read("z.npy")));
  BOOST_TEST(says(piped("--output out.npy --report /dev/stdout 2>&1"), "two outputs"));
}

BOOST_AUTO_TEST_CASE(the_users_own_ids_stop_the_job_before_training) {
  write("graph.ids.txt", "mine\n");
  BOOST_TEST(ends_with(amil(short_job + "--output graph.npy --save-model m"), 4, "graph.ids.txt"));
  BOOST_TEST(read("graph.ids.txt") == "mine\n");
  BOOST_TEST(!exists("m"));
}

BOOST_AUTO_TEST_CASE(a_mounted_file_takes_the_result, *boost::unit_test::precondition(can_mount)) {
  succeed(short_job + "--output expected.npy");
  write("outside", "old");
  write("z.npy", "");
  const auto before = listing();
  const ending ended = shell(fmt::format("unshare -rm sh -c \"mount --bind outside z.npy && {}\"",
                                         amil_line(short_job + "--output z.npy")));
  BOOST_TEST(ended.code == 0, ended.log);
  BOOST_TEST(same("outside", "expected.npy"));
  BOOST_TEST((listing() == before));
}

BOOST_AUTO_TEST_CASE(another_users_file_in_a_sticky_folder_takes_the_result,
                     *boost::unit_test::precondition(is_root)) {
  succeed(short_job + "--output expected.npy");
  write("z.npy", "old");
  const ending ended =
      shell("chmod 1777 . && chmod 666 z.npy && " + as_nobody(short_job + "--output z.npy"));
  BOOST_TEST(ended.code == 0, ended.log);
  BOOST_TEST(same("z.npy", "expected.npy"));
}

// The job waits to log what it understood, after it has opened the array, until the pipe has room.
BOOST_AUTO_TEST_CASE(an_array_that_changes_during_the_run_is_named) {
  succeed(short_job + "--output x.npy");
  BOOST_REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
  const int pipe = open((folder / "pipe").c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK);
  while (::write(pipe, "#", 1) == 1) continue;
  process job(folder, amil_line("embed --edges edges.txt --features x.npy --output z.npy 2>pipe"));
  await("the blocked log", [&] {
    return contents(fmt::format("/proc/{}/wchan", job.id())).find("pipe_write") !=
           std::string::npos;
  });
  std::fstream(folder / "x.npy", std::ios::in | std::ios::out | std::ios::binary).seekp(200)
      << "1234";

  std::string log;
  const auto drain = [&] {
    for (char byte = 0; ::read(pipe, &byte, 1) == 1;) log += byte;
  };
  drain();
  BOOST_TEST(job.wait().code == 3);
  drain();
  close(pipe);
  BOOST_TEST(says(log.substr(log.find_first_not_of('#')), "x.npy: it changed"));
  BOOST_TEST(!exists("z.npy"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
