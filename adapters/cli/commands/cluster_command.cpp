// amil cluster.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <amil/answers.hpp>

#include "adapters/cli/commands/commands.hpp"
#include "adapters/cli/flags/subject_flags.hpp"
#include "adapters/cli/process/wording.hpp"
#include "adapters/cli/results/table_output.hpp"

namespace amil::cli {
namespace {

// More lines than this would bury the rest of the log.
constexpr std::size_t most_described = 128;

std::string description_line(std::size_t number, const cluster_description& cluster,
                             const embedded_graph& graph) {
  std::vector<std::string> members;
  for (const std::uint32_t vertex : cluster.typical) {
    const std::string id = graph.ids()[vertex];
    const bool has_text = graph.shown() && !(*graph.shown())[vertex].empty();
    members.push_back(has_text ? fmt::format("{} ({})", id, (*graph.shown())[vertex]) : id);
  }
  return fmt::format("{:>3}: {}; {}{}such as {}", number,
                     counted(cluster.vertices, "vertex", "vertices"),
                     fmt::join(cluster.traits, ", "), cluster.traits.empty() ? "" : "; ",
                     fmt::join(members, ", "));
}

class cluster_command final : public command {
 public:
  usage describe() override {
    return {"cluster",
            "Find communities, describe them, and write each vertex's.",
            {"cluster --edges links.csv --features pages.csv --output communities.csv",
             "cluster --embedding papers.npy --clusters 7 --output communities.csv"},
            subject_.after({{"Clustering",
                             {{"--clusters", "K",
                               "How many communities. The largest gets the number 0. [chosen from "
                               "the data]",
                               &clusters_},
                              subject_.show_column_flag(),
                              table_flag(output_)}}})};
  }

  void run(const context& here) override {
    if (clusters_ == 0) {
      throw failure(exit_code::input, "--clusters: ask for at least one, or leave the flag out.");
    }
    const subject_request request = subject_.request(here);
    table_output table(output_, request.inputs());
    embedded_graph graph(request, here);
    if (!request.has_graph && !request.files.inputs().empty()) {
      here.log.warn("to describe the clusters by the vertex table, give its --edges too.");
    }
    const clustering found = cluster(graph.embed(), clusters_ != unset ? clusters_ : 0);
    table.write(table.line({"id", "cluster"}));
    table.write_lines(found.clusters.size(), [&](std::string& text, std::size_t row) {
      text += table.line({id_cell(graph.ids(), row), std::to_string(found.clusters[row])});
    });
    table.commit();
    if (!found.clusters.empty()) report(found.descriptions, graph, here.log);
  }

 private:
  void report(const std::vector<cluster_description>& found, const embedded_graph& graph,
              const logger& log) const {
    if (clusters_ != unset && found.size() < clusters_) {
      log.warn(fmt::format("only {} of the {} clusters have members: too few vertices differ.",
                           found.size(), clusters_));
    }
    log.note(fmt::format("{} {}; the largest has {}.{}", clusters_ == unset ? "Chose" : "Found",
                         counted(found.size(), "cluster"),
                         counted(found.front().vertices, "vertex", "vertices"),
                         clusters_ == unset ? " --clusters sets another number." : ""));
    if (!graph.input() && !graph.shown()) return;
    for (std::size_t number = 0; number < std::min(found.size(), most_described); ++number) {
      log.note(description_line(number, found[number], graph));
    }
    if (found.size() > most_described) {
      log.note(fmt::format("     and {}.", counted(found.size() - most_described, "smaller one")));
    }
  }

  static constexpr std::uint64_t unset = -1;

  subject_flags subject_;
  std::filesystem::path output_;
  std::uint64_t clusters_ = unset;
};

}  // namespace

std::unique_ptr<command> make_cluster_command() { return std::make_unique<cluster_command>(); }

}  // namespace amil::cli
