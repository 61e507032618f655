#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "adapters/cli/results/paper_report.hpp"
#include "test/cli/workspace.hpp"

namespace amil::test {

// The planted graph as data/cora, and a ring of two classes as the LINQS files of Citeseer.
struct paper_workspace : workspace {
  paper_workspace() {
    std::string labels;
    for (int v = 0; v < vertices; ++v) labels += fmt::format("{}\n", v % 6);
    write("labels.txt", labels);
    shell("mkdir -p data/cora data/linqs && cp edges.txt features.mtx labels.txt data/cora");
    std::string cites;
    std::string content;
    for (int v = 0; v < 40; ++v) {
      cites += fmt::format("p{}\tp{}\n", v, (v + 2) % 40);
      content += fmt::format("p{}\t{}\t{}\t{}\n", v, v % 2, 1 - v % 2, v % 2 != 0 ? "AI" : "DB");
    }
    write("data/linqs/citeseer.cites", cites);
    write("data/linqs/citeseer.content", content);
  }
};

BOOST_AUTO_TEST_SUITE(reproducing)

BOOST_AUTO_TEST_CASE(only_cells_below_the_published_number_are_marked) {
  cli::paper_results results;
  results.sections.table4 = true;
  results.data_sets = {"cora", "mine"};
  results.presets = {{"paper",
                      {{.ac = 72.889, .nmi = 54.87, .nd_ac = 70, .nd_nmi = 56.87},
                       {.ac = 3, .nmi = 2, .nd_ac = 1, .nd_nmi = 1}},
                      {}}};
  const std::string text = cli::paper_markdown(results);
  BOOST_TEST(says(text, "| AMIL AC | published | 72.89 | – |\n|  | paper preset | 72.89 | 3.00 |"));
  BOOST_TEST(says(text, "| 54.88 | – |\n|  | paper preset | ✗ 54.87 | 2.00 |"));
  BOOST_TEST(says(text, "reaches 2 of the 4 published numbers"));
  BOOST_TEST(says(text, "ahead of AMIL_ND in 3 of 4 cells, by +2.44 AC and -0.50 NMI"));
}

BOOST_FIXTURE_TEST_CASE(both_layouts_give_every_table_and_figure, paper_workspace) {
  const std::string text = succeed("reproduce --data data --output out --seeds 1 --epochs 1").out;
  BOOST_TEST(read("out/results.md") == text);
  BOOST_TEST(occurrences(text, "| Score | Source | Cora | Citeseer |") == 3);
  BOOST_TEST(says(text, "| Score | Source | 16 | 32 | 64 | 128 |"));
  BOOST_TEST(says(text, "Training took 1 epoch"));
  for (const char* figure : {"figure2-paper.svg", "figure2-default.svg", "figure3.svg"}) {
    BOOST_TEST(says(text, figure));
    BOOST_TEST(says(read(fmt::format("out/{}", figure)), "Citeseer"));
  }
}

BOOST_FIXTURE_TEST_CASE(a_cell_is_what_embed_and_evaluate_give, paper_workspace) {
  const std::string text =
      succeed("reproduce --data data --datasets Cora --preset default --sections table4 --seeds 1")
          .out;
  for (const auto& [row, flag] : {std::pair{"54.88", "true"}, {"53.49", "false"}}) {
    succeed(fmt::format("embed {} --attribute-discriminator {} --output e.npy", matrices, flag));
    const double nmi = nlohmann::json::parse(
        succeed("evaluate --embedding e.npy --labels labels.txt --json").out)["nmi"];
    BOOST_TEST(says(text, fmt::format("| {} |\n|  | default preset | {}{:.2f} |", row,
                                      nmi < std::stod(row) ? "✗ " : "", nmi)));
  }
}

BOOST_FIXTURE_TEST_CASE(a_wrong_name_is_refused_before_any_training, paper_workspace) {
  BOOST_TEST(ends_with(amil("reproduce --data data --datasets texas"), 3, "only citeseer, cora"));
  BOOST_TEST(ends_with(amil("reproduce --data data --sections table9"), 2, "'table9'"));
  BOOST_TEST(ends_with(amil("reproduce --data data --preset best"), 2, "best"));
  BOOST_TEST(ends_with(amil("reproduce --data nowhere"), 3, "not a folder"));
  BOOST_TEST(!exists("amil-results"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
