#include <fmt/format.h>

#include "adapters/cli/commands/commands.hpp"
#include "adapters/cli/process/wording.hpp"
#include "adapters/cli/results/embedding_input.hpp"
#include "adapters/cli/results/map_output.hpp"
#include "adapters/report/planted_graph.hpp"
#include "adapters/report/scores/evaluation.hpp"
#include "ops/runtime/stopwatch.hpp"

namespace amil::cli {
namespace {

// Few edges and few words, so that neither alone gives the communities away.
constexpr report::planted_settings demo_graph{.vertices = 5000,
                                              .communities = 8,
                                              .degree = 8,
                                              .homophily = 0.65,
                                              .columns = 2000,
                                              .words = 24,
                                              .signal = 0.25};

struct demo_trial {
  outcome trained;
  report::clustering_scores scores;
};

// Embeds, scores, and prints one line of the table.
demo_trial try_embedding(std::string_view name, const simple_graph& graph,
                         const amil_attributes* attributes, report::groups_view planted,
                         const options& settings) {
  const ops::stopwatch clock;
  outcome trained = embed(graph, attributes, settings);
  const double seconds = clock.seconds();
  const auto scores = report::score_clustering(rows_of(trained.embedding), planted, 0);
  fmt::print("  {:<22}{:>8.1f} %{:>8.1f}{:>10}\n", name, 100 * scores.ac, 100 * scores.nmi,
             duration_text(seconds));
  return {std::move(trained), scores};
}

class demo_command final : public command {
 public:
  usage describe() override {
    return {"demo",
            "Embed a generated graph, score its planted communities, and draw them.",
            {"demo --output demo.html"},
            {{"Demo",
              {{"--output", "FILE", "The page, or an .svg picture. [amil-demo.html]", &output_},
               {"--vertices", "N", "The graph's size, from 100 to 10000000. [5000]", &vertices_},
               seed_flag(seed_)}}}};
  }

  void run(const context& here) override {
    if (vertices_ < 100 || vertices_ > 10'000'000) {
      throw failure(exit_code::usage, "--vertices: ask for 100 to 10000000.");
    }
    check_map_output(output_);
    report::planted_settings shape = demo_graph;
    shape.vertices = vertices_;
    shape.seed = seed_;
    const report::planted_graph planted = report::plant_communities(shape);
    const demo_trial full = compare_inputs(planted, {{"seed", seed_}, {"threads", here.threads}});

    report::vertex_map map = map_vertices(
        rows_of(full.trained.embedding), {0, vertices_},
        numbered_labels(planted.community, "Community"),
        {.title = "Planted communities, found again", .legend_title = "Planted community"});
    map.facts.push_back({"recovered", fmt::format("{:.1f}%", 100 * full.scores.ac)});
    map.losses = loss_curves(full.trained.history);
    write_map(output_, map);
    fmt::print("\nOpen {} in a browser to explore the embedding.\n",
               std::filesystem::absolute(output_).string());
  }

 private:
  static demo_trial compare_inputs(const report::planted_graph& planted, const options& settings) {
    amil_arcs arcs = planted.arcs();
    const simple_graph graph(arcs, settings);
    arcs.count = 0;
    const simple_graph edgeless(arcs, settings);
    const amil_attributes words = planted.attributes();
    fmt::print(
        "A random graph has {}, {} and {} words on each vertex.\n"
        "{} communities are planted in it. amil never sees them, and k-means looks for them in\n"
        "the embedding:\n\n  {:<22}{:>10}{:>8}{:>10}\n",
        counted(arcs.vertices, "vertex", "vertices"), counted(graph.summary().edges, "edge"),
        demo_graph.words, demo_graph.communities, "Embedded from", "Recovered", "NMI", "Time");
    try_embedding("the words alone", edgeless, &words, planted.community, settings);
    try_embedding("the edges alone", graph, nullptr, planted.community, settings);
    return try_embedding("words and edges", graph, &words, planted.community, settings);
  }

  std::filesystem::path output_ = "amil-demo.html";
  std::uint64_t vertices_ = demo_graph.vertices;
  std::uint64_t seed_ = 0;
};

}  // namespace

std::unique_ptr<command> make_demo_command() { return std::make_unique<demo_command>(); }

}  // namespace amil::cli
