// evaluate, cluster and similar, run as a user runs them.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <random>

#include "test/cli/workspace.hpp"

namespace amil::test {

constexpr int misuse = 2;
constexpr int bad_input = 3;

struct scored_workspace : workspace {
  // Two tight groups on the axes.
  scored_workspace() {
    write("z.csv", "id,d0,d1\nann,10,0\n007,4,3\n=cy,10,1\ndee,0,10\n\"e,f\",1,10\n");
  }

  nlohmann::json scores(const std::string& arguments) const {
    return nlohmann::json::parse(succeed("evaluate --json " + arguments).out);
  }
};

BOOST_FIXTURE_TEST_SUITE(judging, scored_workspace)

BOOST_AUTO_TEST_CASE(every_format_of_one_embedding_gets_the_same_scores) {
  std::string labels = "topic,id\n";
  for (int v = vertices - 1; v >= 0; --v) {
    labels +=
        fmt::format("{},v{}\n", v % 7 == 0 ? "" : fmt::format("topic {}", v % communities), v);
  }
  write("labels.csv", labels);
  nlohmann::json first;
  for (const std::string name : {"e.npy", "e.csv", "e.tsv", "e.txt", "e.graphml"}) {
    succeed(fmt::format("embed {} --dimensions 8 --epochs 2 --output {}", tables, name));
    const auto given = scores("--labels labels.csv --label-column topic --embedding " + name);
    if (first.is_null()) first = given;
    BOOST_TEST(given == first, name);
  }
  for (const char* key : {"libsvm", "libsvm_macro_f1", "ac", "nmi"}) {
    BOOST_TEST(first.at(key).get<double>() > 80, key);
  }
  BOOST_TEST(first.contains("liblinear"));
}

BOOST_AUTO_TEST_CASE(clustering_scores_are_percentages_worked_by_hand) {
  write("labels.txt", "x\nx\ny\ny\ny\n");  // The clusters are the first three and the last two.
  const auto given = scores("--embedding z.csv --labels labels.txt");
  BOOST_TEST(given.at("ac") == 80.0);
  BOOST_TEST(given.at("nmi") == 43.25);
  BOOST_TEST(says(succeed("evaluate --embedding z.csv --labels labels.txt").out, "80.00 %"));
}

BOOST_AUTO_TEST_CASE(labels_of_other_vertices_are_refused) {
  write("short.txt", "x\ny\nx\n");
  write("other.csv", "id,label\np,x\nq,y\nr,x\ns,y\nt,x\n");
  for (const std::string name : {"short.txt", "other.csv"}) {
    BOOST_TEST(ends_with(amil("evaluate --embedding z.csv --labels " + name), bad_input, name));
  }
}

BOOST_AUTO_TEST_CASE(links_within_communities_are_predicted_without_labels) {
  const auto given = scores("--links" + matrices);
  BOOST_TEST(given.at("auc").get<double>() > 70);
  BOOST_TEST(given.at("ap").get<double>() > 60);
}

// Edges drawn at random cannot be predicted, except by a model that has seen them.
BOOST_AUTO_TEST_CASE(held_out_edges_do_not_leak_through_their_reverse_arcs) {
  std::mt19937 random(5);
  std::string both_ways;
  for (int edge = 0; edge < 4000; ++edge) {
    const auto from = random() % 1500;
    both_ways += fmt::format("{0} {1}\n{1} {0}\n", from, random() % 1500);
  }
  write("random.txt", both_ways);
  BOOST_TEST(std::abs(scores("--links --edges random.txt").at("auc").get<double>() - 50) < 7);
}

BOOST_AUTO_TEST_CASE(a_finished_embedding_is_refused_for_links) {
  BOOST_TEST(ends_with(amil("evaluate --links --embedding z.csv" + matrices), misuse, "has seen"));
}

BOOST_AUTO_TEST_CASE(clusters_are_written_by_id_and_can_be_read_back_as_labels) {
  succeed("cluster --embedding z.csv --clusters 2 --output c.csv");
  BOOST_TEST(read("c.csv") ==
             "id,cluster\n\"ann\",0\n\"007\",0\n\"'=cy\",0\n\"dee\",1\n\"e,f\",1\n");
  BOOST_TEST(scores("--embedding z.csv --labels c.csv").at("nmi") == 100.0);
}

BOOST_AUTO_TEST_CASE(more_clusters_than_vertices_leave_the_old_output_alone) {
  write("c.csv", "old");
  BOOST_TEST(ends_with(amil("cluster --embedding z.csv --clusters 6 --output c.csv"), bad_input,
                       "6 clusters of 5 vertices"));
  BOOST_TEST(read("c.csv") == "old");
}

BOOST_AUTO_TEST_CASE(the_embedding_is_never_overwritten) {
  const std::string before = read("z.csv");
  BOOST_TEST(amil("cluster --embedding z.csv --clusters 2 --output ./z.csv").code != 0);
  BOOST_TEST(amil("similar --embedding z.csv --output z.csv").code != 0);
  BOOST_TEST(read("z.csv") == before);
}

BOOST_AUTO_TEST_CASE(similar_lists_one_vertexs_nearest_by_cosine) {
  BOOST_TEST(succeed("similar --embedding z.csv --vertex ann --top 2").out ==
             "id,rank,neighbour,similarity\n"
             "\"ann\",1,\"'=cy\",0.995037\n"
             "\"ann\",2,\"007\",0.800000\n");
}

BOOST_AUTO_TEST_CASE(similar_without_a_vertex_lists_all_that_there_are) {
  succeed("similar --embedding z.csv --top 100 --output near.tsv");
  BOOST_TEST(occurrences(read("near.tsv"), "\n") == 1 + 5 * 4);
  BOOST_TEST(says(read("near.tsv"), "\"dee\"\t4\t\"ann\"\t0.000000\n"));
}

BOOST_AUTO_TEST_CASE(an_unknown_vertex_is_named) {
  BOOST_TEST(ends_with(amil("similar --embedding z.csv --vertex 7"), bad_input,
                       "No vertex is called '7'"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
