#include "test/cli/workspace.hpp"

namespace amil::test {

BOOST_FIXTURE_TEST_SUITE(refusals, workspace)

BOOST_AUTO_TEST_CASE(an_output_that_cannot_be_written_fails_before_reading) {
  write("edges.txt", "not a graph at all");
  const std::string job = "embed" + matrices;
  for (const std::string outputs :
       {"--output absent/z.npy", "--output z.npy --report absent/r",
        "--output z.npy --save-model absent/m", "--output z.npy --checkpoint absent/c"}) {
    BOOST_TEST(ends_with(amil(job + outputs), 4, "absent/"));
  }
  BOOST_TEST(ends_with(amil("embed" + matrices + "--output z.xlsx"), 4, ".xlsx"));
}

BOOST_AUTO_TEST_CASE(no_output_may_replace_an_input_or_another_output) {
  succeed("embed --output z.npy --save-model m --epochs 1" + tables);
  write("job.toml", "epochs = 1\n");
  std::filesystem::create_symlink("people.csv", folder / "alias.csv");
  const std::string before = read("people.csv") + read("m") + read("job.toml");
  for (const std::string job :
       {"embed --output people.csv", "embed --output alias.csv",
        "embed --output y.npy --report ./people.csv",
        "embed --output y.npy --checkpoint people.csv",
        "embed --output y.npy --warm-start m --save-model m",
        "embed --output y.npy --config job.toml --report job.toml",
        "apply --output y.npy --model m --report m", "embed --output y.npy --report ./y.npy",
        "embed --output y.npy --save-model x --checkpoint x"}) {
    BOOST_TEST(amil(job + tables).code == 4, job);
  }
  BOOST_TEST((before == read("people.csv") + read("m") + read("job.toml")));
}

// A limit on file size makes writes fail just as a full disk does, and needs no privileges.
BOOST_AUTO_TEST_CASE(a_full_disk_leaves_the_old_files_whole_and_nothing_else) {
  write("z.npy", "old embedding");
  write("m", "old model");
  const auto before = listing();
  const std::string job =
      "ulimit -f 16 && " + amil_line("embed --epochs 1 --output z.npy" + matrices);
  BOOST_TEST(ends_with(shell(job), 4, "z.npy"));
  BOOST_TEST(shell(job + "--save-model m").code == 4);
  BOOST_TEST(read("z.npy") == "old embedding");
  BOOST_TEST(read("m") == "old model");
  BOOST_TEST((listing() == before));
}

BOOST_AUTO_TEST_CASE(a_result_that_cannot_be_printed_is_a_failure) {
  BOOST_TEST(ends_with(amil("inspect" + matrices + ">/dev/full"), 4, "standard output"));
}

BOOST_AUTO_TEST_CASE(bad_input_gives_file_and_line) {
  write("edges.txt", "0 1\n1 2\n2\n");
  BOOST_TEST(ends_with(amil("embed --output z.npy" + matrices), 3, "edges.txt:3"));
  BOOST_TEST(!exists("z.npy"));
}

BOOST_AUTO_TEST_CASE(a_job_that_cannot_fit_is_refused_with_the_estimate) {
  const ending ended = amil("embed --output z.npy --memory-limit 2M" + matrices);
  BOOST_TEST(ends_with(ended, 5, "needs an estimated"));
  BOOST_TEST(says(ended.log, "--memory-limit allows 2 MB"));
  BOOST_TEST(occurrences(ended.log, "Epoch") == 0);
}

BOOST_AUTO_TEST_CASE(a_job_far_too_large_is_refused_from_its_headers_alone) {
  write("edges.txt", read("edges.txt") + "a fault that reading would find\n");
  write("features.mtx", "%%MatrixMarket matrix coordinate real general\n5000000 500 1\n1 1 1\n");
  BOOST_TEST(
      ends_with(amil("embed --output z.npy --memory-limit 100M" + matrices), 5, " GB of memory"));
}

BOOST_AUTO_TEST_CASE(a_paper_run_of_hours_says_so_first_even_when_quiet) {
  write("edges.txt", "0 1\n");
  write("features.mtx", "%%MatrixMarket matrix coordinate real general\n400000 2 1\n1 1 1\n");
  const std::string job = matrices + "--threads 1 --epochs 500 --quiet --memory-limit 1T ";
  BOOST_TEST(succeed("inspect" + job).log == "");
  process slow(folder, amil_line("embed --output z.npy --preset paper" + job));
  BOOST_CHECK_NO_THROW(slow.await_log("may take hours"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
