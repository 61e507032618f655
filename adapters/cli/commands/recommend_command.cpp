#include <fmt/format.h>
#include <amil/recommend.hpp>

#include <algorithm>
#include <numeric>
#include <span>

#include "adapters/cli/commands/commands.hpp"
#include "adapters/cli/flags/subject_flags.hpp"
#include "adapters/cli/job/job_output.hpp"
#include "adapters/cli/job/saved_model.hpp"
#include "adapters/cli/process/wording.hpp"
#include "adapters/cli/results/neighbour_table.hpp"

namespace amil::cli {
namespace {

class recommend_command final : public command {
 public:
  usage describe() override {
    return {
        "recommend",
        "List each vertex's likeliest missing links.",
        {"recommend --edges friends.txt --top 5 --output offers.csv",
         "recommend --edges ratings.csv --target-features films.csv --vertex 7 --show-column title",
         "recommend --edges ratings.csv --bipartite --save-model films.model --output offers.csv"},
        subject_.after(
            {{"Lists",
              {{"--top", "K", "How many to list for a vertex, up to 1000. [10]", &top_},
               {"--vertex", "ID",
                "A vertex to list for. May be repeated. [all; of a two-sided graph, the sources]",
                [this](const std::string& id) { vertices_.push_back(id); }},
               {"--among", "TYPE", "Offer only this type. [each that the vertex's type links to]",
                &among_},
               subject_.show_column_flag(),
               table_flag(output_),
               {"--save-model", "FILE", "The model with its ranker, for --model.",
                &model_path_}}}})};
  }

  void run(const context& here) override {
    subject_request request = subject_.request(here);
    request.settings.forget_vertices = model_path_.empty();
    check_flags(request);
    table_output table(output_, request.inputs());
    embedded_graph graph(request, here);
    link_search wanted{top_, {}, among_};
    std::vector<std::uint32_t> queries;
    for (const std::string& id : vertices_) queries.push_back(graph.vertex(id, "--vertex"));
    if (!queries.empty()) wanted.queries = queries;

    const recommendations found = recommend(graph.embed(), wanted);
    here.log.note(recall_line(found.recall));
    if (queries.empty()) {
      queries.resize(graph.ids().size());
      std::iota(queries.begin(), queries.end(), 0);
    }
    neighbour_table lists(table, graph, "score", request.shown_column);
    lists.write(queries, found.neighbours, found.scores);
    if (!model_path_.empty()) save_model(found.model, graph.input()->data.metadata, model_path_);
    table.commit();
  }

 private:
  void check_flags(const subject_request& request) const {
    if (top_ == 0 || top_ > AMIL_MAX_RECOMMENDATIONS) {
      throw failure(exit_code::usage,
                    fmt::format("--top: ask for 1 to {}.", AMIL_MAX_RECOMMENDATIONS));
    }
    if (!request.embedding.empty()) {
      throw failure(exit_code::usage,
                    "recommend embeds the graph by itself, since a finished embedding has seen the "
                    "edges that it must hide to learn. Leave out --embedding, or give --model.");
    }
    if (model_path_.empty()) return;
    files::check_output(model_path_, request.inputs());
    if (!output_.empty()) check_distinct({output_, model_path_});
  }

  static std::string recall_line(const amil_recall& recall) {
    if (recall.vertices == 0) {
      return fmt::format("{} too few edges to measure the recall of the lists.",
                         recall.reused != 0 ? "The saved ranker's graph had" : "There are");
    }
    return fmt::format(
        "{} at {} on the hidden edges of {}: {:.1f}%, against {:.1f}% by popularity.",
        recall.reused != 0 ? "Using the saved ranker. When it was trained, its recall" : "Recall",
        recall.top, counted(recall.vertices, "vertex", "vertices"), 100 * recall.ranker,
        100 * recall.popularity);
  }

  subject_flags subject_;
  std::uint64_t top_ = 10;
  std::vector<std::string> vertices_;
  std::string among_;
  std::filesystem::path output_;
  std::filesystem::path model_path_;
};

}  // namespace

std::unique_ptr<command> make_recommend_command() { return std::make_unique<recommend_command>(); }

}  // namespace amil::cli
