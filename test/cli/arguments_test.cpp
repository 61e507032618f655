#include "test/cli/workspace.hpp"

#include <amil/options.hpp>

#include <algorithm>

namespace amil::test {

BOOST_FIXTURE_TEST_SUITE(arguments, workspace)

BOOST_AUTO_TEST_CASE(help_shows_examples_exit_codes_and_every_option_of_the_library) {
  BOOST_TEST(says(succeed("--help").out, "inspect"));
  BOOST_TEST(says(succeed("").out, "Exit codes"));
  const std::string help = succeed("embed --help").out;
  BOOST_TEST(says(help, "amil embed --edges"));
  for (const amil_option_info& row : option_table()) {
    std::string name = row.name;
    std::ranges::replace(name, '_', '-');
    BOOST_TEST(says(help, "--" + name + ' '));
  }
}

BOOST_AUTO_TEST_CASE(the_version_is_the_librarys) {
  BOOST_TEST(succeed("--version").out == std::string("amil ") + library::linked()->release + '\n');
}

BOOST_AUTO_TEST_CASE(a_misused_flag_is_named_before_any_file_is_read) {
  const std::string job = "embed --edges absent.txt --output z.npy ";
  BOOST_TEST(ends_with(amil("embedd"), 2, "embedd"));
  BOOST_TEST(ends_with(amil("embed --edges edges.txt"), 2, "--output"));
  BOOST_TEST(ends_with(amil("embed --output z.npy"), 2, "--edges"));
  BOOST_TEST(ends_with(amil(job + "--graph g.graphml"), 2, "either"));
  BOOST_TEST(ends_with(amil(job + "--output other.npy"), 2, "takes one value"));
  for (const std::string flag : {"--epocs 3", "--dimensions 0", "--epochs many", "--preset best",
                                 "--threads -1", "--threads 99999", "--index-base 2",
                                 "--features ''", "--memory-limit 12", "--checkpoint-every nan"}) {
    BOOST_TEST(ends_with(amil(job + flag), 2, flag.substr(0, flag.find(' '))));
  }
}

BOOST_AUTO_TEST_CASE(a_config_file_means_the_same_as_flags_and_yields_to_them) {
  succeed("embed" + matrices + "--output flags.npy --dimensions 8 --epochs 2 --seed 5");
  std::filesystem::copy(folder / "edges.txt", folder / "my #1, edges.txt");
  write("job.toml",
        "\xEF\xBB\xBF# saved on Windows\r\nedges = \"my #1, edges.txt\"\r\nfeatures = "
        "features.mtx\r\n"
        "\r\nDimensions = 8  # small\r\nseed = 1\r\ncheckpoint_every = 5\r\nquiet = true\r\n"
        "[embed]\r\nepochs = 2\r\noutput = config.npy\r\n[apply]\r\noutput = other.npy\r\n");
  BOOST_TEST(succeed("embed --config job.toml --seed 5").log == "");
  BOOST_TEST(same("flags.npy", "config.npy"));
  BOOST_TEST(says(succeed("inspect --config job.toml").out, "600 vertices"));
}

BOOST_AUTO_TEST_CASE(a_value_without_quotes_keeps_its_spelling) {
  write("job.toml",
        "; a remark\nquiet\nepochs = 1\nseed = 18446744073709551615\nmemory-limit = 16G\n"
        "save-model = 1.50\nreport = ann's#1.json # why not\nembed.output = z.npy\n");
  BOOST_TEST(succeed("embed --config job.toml" + matrices).log == "");
  BOOST_TEST(exists("1.50"));
  BOOST_TEST(says(read("ann's#1.json"), "18446744073709551615"));
}

BOOST_AUTO_TEST_CASE(a_config_file_takes_lists) {
  for (const std::string list : {"[\"age\", \"club\"]", "age,club", "[age, club]",
                                 "[\n  'age',  # years\n  \"cl\\u0075b\",\n]"}) {
    write("job.toml", "ignore-columns = " + list + '\n');
    BOOST_TEST(says(succeed("inspect --config job.toml" + tables).out, "9 columns"));
  }
}

BOOST_AUTO_TEST_CASE(a_fault_in_a_config_file_names_the_file_and_the_option) {
  const std::string job = "embed --output z.npy --config job.toml" + matrices;
  BOOST_TEST(ends_with(amil(job), 2, "job.toml"));
  write("job.toml", "epocs = 3\n");
  BOOST_TEST(ends_with(amil(job), 2, "job.toml: there is no option 'epocs'"));
  write("job.toml", "epochs = -3\n");
  BOOST_TEST(ends_with(amil(job), 2, "job.toml: --epochs"));
  write("job.toml", "epochs = 3\nreport = \"open\n");
  BOOST_TEST(ends_with(amil(job), 2, "job.toml:2: "));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
