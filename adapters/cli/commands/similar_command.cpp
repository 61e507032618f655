// amil similar.
#include <fmt/format.h>
#include <amil/answers.hpp>

#include <algorithm>
#include <numeric>

#include "adapters/cli/commands/commands.hpp"
#include "adapters/cli/flags/subject_flags.hpp"
#include "adapters/cli/process/wording.hpp"
#include "adapters/cli/results/neighbour_table.hpp"

namespace amil::cli {
namespace {

// Comparing this many pairs takes seconds.
constexpr double many_pairs = 5e9;
// Long lists are found in batches, so that memory does not grow with the output.
constexpr std::size_t matches_per_batch = std::size_t{1} << 26;

class similar_command final : public command {
 public:
  usage describe() override {
    return {"similar",
            "List the nearest vertices of some vertices, or of all, by cosine.",
            {"similar --edges links.csv --features pages.csv --vertex 35 --show-column title",
             "similar --embedding papers.npy --vertex 35 --vertex 40",
             "similar --embedding papers.npy --top 5 --approximate --output nearest.csv"},
            subject_.after(
                {{"Search",
                  {{"--vertex", "ID", "A vertex to search from. May be repeated. [each in turn]",
                    [this](const std::string& id) { vertices_.push_back(id); }},
                   {"--top", "K", "How many to list for a vertex. [10]", &top_},
                   {"--among", "TYPE|all", "Search among this type. [the vertex's own]", &among_},
                   {"--approximate", "",
                    "Find at least 95% of the nearest, in near-linear time. Prints the recall.",
                    &approximate_},
                   subject_.show_column_flag(),
                   table_flag(output_)}}})};
  }

  void run(const context& here) override {
    if (top_ == 0) throw failure(exit_code::usage, "--top: ask for 1 or more.");
    const subject_request request = subject_.request(here);
    table_output table(output_, request.inputs());
    embedded_graph graph(request, here);
    const std::vector<std::uint32_t> queries = queries_in(graph);
    if (!approximate_ && static_cast<double>(queries.size()) * graph.ids().size() > many_pairs) {
      here.log.note(
          fmt::format("Comparing all pairs of {} takes long. --approximate is far faster.",
                      counted(graph.ids().size(), "vertex", "vertices")));
    }
    const double recall = write_lists(graph, queries, request.shown_column, table);
    table.commit();
    if (approximate_) {
      here.log.note(recall < 1 ? fmt::format("Recall {:.1f}%, measured on a sample.", 100 * recall)
                               : "Recall 100%.");
    }
  }

 private:
  std::vector<std::uint32_t> queries_in(const embedded_graph& graph) const {
    std::vector<std::uint32_t> queries(vertices_.empty() ? graph.ids().size() : 0);
    std::iota(queries.begin(), queries.end(), 0);
    for (const std::string& id : vertices_) queries.push_back(graph.vertex(id, "--vertex"));
    return queries;
  }

  // Returns their recall.
  double write_lists(embedded_graph& graph, std::span<const std::uint32_t> queries,
                     const std::string& shown_column, table_output& table) const {
    const subject about = graph.embed();
    const std::size_t top = std::clamp<std::size_t>(about.vertices, 1, top_);
    const std::size_t batch = std::max<std::size_t>(matches_per_batch / top, 1);
    std::optional<neighbour_table> lists;
    double hits = 0;
    for (std::size_t first = 0; first == 0 || first < queries.size(); first += batch) {
      const auto part = queries.subspan(first, std::min(batch, queries.size() - first));
      const neighbour_lists found =
          similar(about, {top, std::vector(part.begin(), part.end()), among_, approximate_});
      if (!lists) lists.emplace(table, graph, "similarity", shown_column);
      lists->write(part, found.neighbours, found.similarities);
      hits += found.recall * part.size();
    }
    return queries.empty() ? 1 : hits / queries.size();
  }

  subject_flags subject_;
  std::filesystem::path output_;
  std::vector<std::string> vertices_;
  std::uint64_t top_ = 10;
  std::string among_;
  bool approximate_ = false;
};

}  // namespace

std::unique_ptr<command> make_similar_command() { return std::make_unique<similar_command>(); }

}  // namespace amil::cli
