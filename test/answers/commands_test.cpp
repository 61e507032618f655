// predict, cluster and similar on a graph's own files, run as a user runs them.
#include <fmt/format.h>

#include "test/cli/workspace.hpp"

namespace amil::test {

struct answered_workspace : workspace {
  inline static const std::string quickly = " --dimensions 8 --epochs 2 ";

  answered_workspace() {
    std::string known = "id,topic\n";
    for (int v = 0; v < vertices; v += 10)
      known += fmt::format("v{},\"t, {}\"\n", v, v % communities);
    write("known.csv", known);
  }

  static int right_topics(const std::string& table) {
    int right = 0;
    for (int v = 0; v < vertices; ++v) {
      right += occurrences(table, fmt::format("\"v{}\",\"t, {}\",", v, v % communities));
    }
    return right;
  }
};

BOOST_FIXTURE_TEST_SUITE(answering, answered_workspace)

BOOST_AUTO_TEST_CASE(training_a_model_and_an_embedding_give_one_prediction) {
  const std::string predict = "predict --labels known.csv --label-column topic" + tables;
  const ending trained = succeed(predict + quickly);
  BOOST_TEST(trained.out.starts_with("id,label,confidence\n"));
  BOOST_TEST(occurrences(trained.out, "\n") == 541);
  BOOST_TEST(right_topics(trained.out) > 520);
  BOOST_TEST(ends_with(trained, 0, "largest class gives 33.3%"));
  succeed("embed --output z.npy --save-model m" + tables + quickly);
  BOOST_TEST(succeed(predict + "--embedding z.npy").out == trained.out);
  BOOST_TEST(succeed(predict + "--model m").out == trained.out);
}

BOOST_AUTO_TEST_CASE(an_embedding_is_matched_to_the_graph_by_id) {
  write("pair.csv", "source,target\nann,bob\ncy,dee\n");
  write("z.csv", "id,d0,d1\ndee,1,0\ncy,0,1\nbob,0,1\nann,1,0\n");
  const std::string similar = "similar --edges pair.csv --vertex ann --top 1 --embedding z.csv";
  BOOST_TEST(says(succeed(similar).out, "\"ann\",1,\"dee\",1.000000\n"));
  write("z.csv", "id,d0,d1\ndee,1,0\ncy,0,1\nann,1,0\n");
  BOOST_TEST(ends_with(amil(similar), 3, "'bob'"));
}

BOOST_AUTO_TEST_CASE(labels_in_the_vertex_table_never_become_an_attribute) {
  std::string table = "id,size,category\n";
  for (int v = 0; v < vertices; ++v) {
    table += fmt::format("v{},{},{}\n", v, v % 7, v % 2 == 0 ? "tbd" : v * v % 11 < 4 ? "a" : "b");
  }
  write("table.csv", table);
  for (const std::string flags : {"", "--labels table.csv", "--label-column category"}) {
    const ending ended = succeed(fmt::format(
        "predict --edges links.csv --features table.csv --unknown TBD {}{}", flags, quickly));
    BOOST_TEST(ends_with(ended, 0, "label: category"));
    BOOST_TEST(occurrences(ended.out, "\n") == 301);
  }
}

BOOST_AUTO_TEST_CASE(minus_one_is_not_scored_as_a_class) {
  std::string rows = "id,d0\n";
  std::string labels;
  for (int v = 0; v < 200; ++v) {
    rows += fmt::format("{},{}\n", v, v % 7);
    labels += v % 10 != 0 ? "-1\n" : v % 40 == 0 ? "0\n" : "1\n";
  }
  write("z.csv", rows);
  write("labels.txt", labels);
  const std::string evaluate = "evaluate --json --quiet --embedding z.csv --labels labels.txt";
  const ending ended = succeed(evaluate);
  BOOST_TEST(ends_with(ended, 0, "took '-1' for unknown, at 180 vertices"));
  BOOST_TEST(says(ended.out, "\"largest_class\": 75.00"));
  BOOST_TEST(says(succeed(evaluate + " --unknown NA").out, "\"largest_class\": 90.00"));
}

BOOST_AUTO_TEST_CASE(communities_are_described_by_what_sets_them_apart) {
  std::string rows = "id,d0,d1\n";
  std::string table = "id,age,town,motto\n";
  for (int v = 0; v < vertices; ++v) {
    const bool first = v % 3 != 0;
    rows += fmt::format("v{},{},{}\n", v, first ? 10 : 0, v % 7 / 10.0);
    table += fmt::format("v{},{},{},we all love {} number {}\n", v, v % 9 + (first ? 20 : 60),
                         first ? "Oslo" : "Lima", first ? "skiing" : "the surfing", v % 50);
  }
  write("z.csv", rows);
  write("table.csv", table);
  const ending ended = succeed(
      "cluster --embedding z.csv --edges links.csv --features table.csv --text-column motto");
  BOOST_TEST(ends_with(ended, 0, "Chose 2 clusters"));
  const std::string second = ended.log.substr(ended.log.find("1: 200 vertices"));
  for (const char* trait : {"surfing", "town=lima", "high age", "such as v"}) {
    BOOST_TEST(says(second, trait));
  }
  BOOST_TEST(occurrences(second, "love") + occurrences(second, "skiing") == 0);
  BOOST_TEST(occurrences(second, " the,") + occurrences(second, " the;") == 0);
}

BOOST_AUTO_TEST_CASE(each_vertex_asked_for_gets_a_list_with_the_shown_column) {
  write("z.csv", "id,d0,d1\nann,10,0\nbob,4,3\ncy,-3,4\n");
  write("table.csv", "id,title\ncy,=cmd\nbob,\"B, the\"\nann,A\n");
  BOOST_TEST(succeed("similar --embedding z.csv --features table.csv --show-column title --top 1 "
                     "--vertex cy --vertex ann")
                 .out ==
             "id,rank,neighbour,similarity,\"id_title\",\"neighbour_title\"\n"
             "\"cy\",1,\"bob\",0.000000,\"'=cmd\",\"B, the\"\n"
             "\"ann\",1,\"bob\",0.800000,\"A\",\"B, the\"\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
