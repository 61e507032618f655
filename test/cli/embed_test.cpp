#include "test/cli/workspace.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <array>
#include <cstdlib>

namespace amil::test {

BOOST_FIXTURE_TEST_SUITE(embedding, workspace)

BOOST_AUTO_TEST_CASE(planted_communities_are_recovered_with_the_same_bits_on_any_threads) {
  for (const char* preset : {"default", "paper --epochs 3"}) {
    for (const int threads : {1, 2, 4}) {
      succeed(fmt::format("embed {} --preset {} --threads {} --output {}.npy", matrices, preset,
                          threads, threads));
    }
    BOOST_TEST(npy_values("1.npy").size() == vertices * 64U);
    BOOST_TEST(recovery("1.npy") > 0.9);
    BOOST_TEST(same("1.npy", "2.npy"));
    BOOST_TEST(same("1.npy", "4.npy"));
  }
}

BOOST_AUTO_TEST_CASE(without_features_the_structure_is_embedded) {
  BOOST_TEST(says(succeed("embed --edges edges.txt --output z.npy").log, "structure alone"));
  BOOST_TEST(recovery("z.npy") > 0.9);
}

BOOST_AUTO_TEST_CASE(what_was_understood_comes_before_training_and_is_all_that_inspect_prints) {
  write("links.csv", "source,target\na,b\nb,a\nb,c\nc,c\nc,d\nd,e\ne,f\nf,stray\n");
  write(
      "people.csv",
      "id,age,town,club\na,30,x,p\nb,41,y,q\nc,NA,x,p\nd,52,y,q\ne,9,x,p\nf,8,y,q\nloner,7,x,p\n");
  const std::string files = tables + "--label-column club --threads 1 --memory-limit 1G";
  const std::string sheet = succeed("inspect" + files).out;
  for (const char* fact :
       {"8 vertices", "6 undirected edges from 8 listed", "1 loop dropped", "1 duplicate merged",
        "without attributes: stray", "without edges: loner", "label: club", "age (1 missing)",
        "town (2 values)", "estimated peak"}) {
    BOOST_TEST(says(sheet, fact));
  }
  const std::string log = succeed("embed --output z.csv" + files).log;
  BOOST_TEST(log.starts_with(sheet.substr(0, sheet.find("Memory"))));
}

BOOST_AUTO_TEST_CASE(the_memory_estimate_is_within_a_quarter_of_the_real_peak) {
  shell("awk 'BEGIN { for (i = 0; i < 2e6; i++) print int(i / 8), int(rand() * 25e4) }' >big.txt");
  shell(R"(awk 'BEGIN { print "%%MatrixMarket matrix coordinate pattern general\n250000 500 1000000"
                for (i = 0; i < 1e6; i++) print int(i / 4) + 1, int(rand() * 500) + 1 }' >big.mtx)");
  for (const std::string flags : {"", " --batch-size 32768 --epochs 1 --adversarial-weight 0"}) {
    succeed(
        "embed --edges big.txt --features big.mtx --threads 2 --output z.npy --report run.json" +
        flags);
    const auto report = nlohmann::json::parse(read("run.json"));
    const double peak = report["peak_memory_bytes"];
    BOOST_TEST(report["estimated_memory_bytes"].get<double>() == peak,
               boost::test_tools::tolerance(0.25));
  }
}

BOOST_AUTO_TEST_CASE(embed_says_how_far_it_relied_on_each_view) {
  BOOST_TEST(says(succeed("embed --output z.npy --report run.json" + matrices).log,
                  "Relied on the attributes for"));
  const auto views = nlohmann::json::parse(read("run.json"))["model"]["views"];
  const double sum = views["attributes"].get<double>() + views["neighbourhood"].get<double>() +
                     views["structure"].get<double>();
  BOOST_TEST(sum == 1, boost::test_tools::tolerance(1e-6));
}

BOOST_AUTO_TEST_CASE(a_column_name_cannot_steer_the_terminal) {
  write("people.csv", "id,\x1b[2Jage\na,1\nb,2.5\n");
  write("links.csv", "source,target\na,b\n");
  BOOST_TEST(says(succeed("inspect" + tables).out, "\\x1b[2Jage"));
}

BOOST_AUTO_TEST_CASE(a_log_gets_a_few_plain_lines_and_quiet_gets_none) {
  const std::string job = "embed --output z.npy --epochs 40" + matrices;
  const ending ended = succeed(job);
  BOOST_TEST(occurrences(ended.log, "Epoch ") == 11);
  BOOST_TEST(ended.log.find_first_of("\r\x1b") == std::string::npos);
  BOOST_TEST(ended.out == "");
  BOOST_TEST(succeed(job + "--quiet").log == "");
}

BOOST_AUTO_TEST_CASE(a_terminal_gets_a_bar_with_the_time_left) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  BOOST_REQUIRE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
  succeed(fmt::format("embed {} --output z.npy --epochs 3 2>{}", matrices, ptsname(terminal)));
  std::array<char, 4096> bytes{};
  const std::string shown(bytes.data(), std::max(0L, ::read(terminal, bytes.data(), bytes.size())));
  close(terminal);
  BOOST_TEST(says(shown, "\r\x1b[KTraining [##########--------------------] 1/3, "));
  BOOST_TEST(says(shown, " left"));
}

BOOST_AUTO_TEST_CASE(the_report_has_options_losses_timings_and_peak_memory) {
  succeed("embed --output z.npy --epochs 3 --seed 9 --threads 3 --report r.json" + matrices);
  const auto report = nlohmann::json::parse(read("r.json"));
  BOOST_TEST(report.at("options").at("seed") == 9);
  BOOST_TEST(report.at("options").at("preset") == "default");
  BOOST_TEST(report.at("options").at("threads") == 3);
  BOOST_TEST(report.at("input").at("vertices") == vertices);
  BOOST_TEST(report.at("losses").size() == 3U);
  BOOST_TEST(report.at("losses").at(2).at("epoch") == 3);
  BOOST_TEST(report.at("losses").at(2).at("topology").get<double>() > 0);
  BOOST_TEST(report.at("timings").at("total") > report.at("timings").at("train"));
  BOOST_TEST(report.at("peak_memory_bytes").get<double>() > 1e6);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(saved_models, workspace)

BOOST_AUTO_TEST_CASE(a_model_applied_to_its_own_graph_repeats_the_output) {
  for (const std::string& job : {matrices, matrices + "--preset paper", tables}) {
    succeed("embed --output trained.csv --save-model m --epochs 2 --dimensions 16" + job);
    succeed("apply --output applied.csv --model m" + job.substr(0, job.find("--preset")));
    BOOST_TEST(same("trained.csv", "applied.csv"));
  }
}

BOOST_AUTO_TEST_CASE(a_model_may_come_through_a_pipe) {
  succeed("embed --output trained.csv --save-model m --epochs 1" + matrices);
  shell("cat m | (" + amil_line("apply --model /dev/stdin --output applied.csv" + matrices) + ")");
  BOOST_TEST(same("trained.csv", "applied.csv"));
}

BOOST_AUTO_TEST_CASE(new_rows_are_encoded_as_in_training_even_with_an_unseen_category) {
  succeed("embed --output z.csv --save-model m --epochs 2 --label-column club" + tables);
  write("links.csv", "source,target\na,b\nb,c\n");
  write("people.csv", "id,age,town\na,30,town1\nb,41,town2\nc,52,elsewhere\n");
  succeed("apply --output one.csv --model m" + tables);
  write("people.csv", "id,town,club,age\na,town1,x,30\nb,town2,y,41\nc,far away,x,52\n");
  succeed("apply --output other.csv --model m" + tables);
  BOOST_TEST(occurrences(read("one.csv"), "\n") == 4);
  BOOST_TEST(same("one.csv", "other.csv"));
}

BOOST_AUTO_TEST_CASE(a_wrong_column_count_or_a_damaged_model_is_bad_input) {
  succeed("embed --output z.npy --save-model m --epochs 1" + matrices);
  write("narrow.mtx", "%%MatrixMarket matrix coordinate real general\n600 77 1\n1 1 1\n");
  const ending narrow =
      amil("apply --model m --edges edges.txt --features narrow.mtx --output y.npy");
  BOOST_TEST(ends_with(narrow, 3, "77"));
  BOOST_TEST(says(narrow.log, "90"));
  write("cut.model", read("m").substr(0, 5000));
  BOOST_TEST(ends_with(amil("apply --model cut.model --output y.npy" + matrices), 3, "cut.model"));
  BOOST_TEST(ends_with(amil("apply --model no.model --output y.npy" + matrices), 3, "no.model"));
  BOOST_TEST(!exists("y.npy"));
}

BOOST_AUTO_TEST_CASE(a_warm_start_goes_on_from_the_models_epoch_with_its_options) {
  succeed("embed --output z.npy --save-model m --epochs 4 --dimensions 16" + matrices);
  const ending more = succeed("embed --output more.npy --warm-start m --epochs 2" + matrices);
  BOOST_TEST(says(more.log, "Epoch 5/6"));
  BOOST_TEST(npy_values("more.npy").size() == vertices * 16U);
  BOOST_TEST(!same("z.npy", "more.npy"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
