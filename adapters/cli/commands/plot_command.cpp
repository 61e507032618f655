#include <fmt/format.h>
#include <amil/answers.hpp>
#include <nlohmann/json.hpp>

#include <fstream>

#include "adapters/cli/commands/commands.hpp"
#include "adapters/cli/flags/subject_flags.hpp"
#include "adapters/cli/process/wording.hpp"
#include "adapters/cli/results/label_input.hpp"
#include "adapters/cli/results/map_output.hpp"

namespace amil::cli {
namespace {

std::vector<epoch> reported_history(const std::filesystem::path& report) {
  std::ifstream file(report);
  if (!file) throw failure(exit_code::input, fmt::format("cannot read {}.", report.string()));
  try {
    const auto contents = nlohmann::json::parse(file);
    std::vector<epoch> history;
    for (const auto& row : contents.at("losses")) {
      row.get_to(history.emplace_back().losses).erase("epoch");
    }
    return history;
  } catch (const std::exception& cause) {
    throw failure(exit_code::input, fmt::format("{} is not a report of 'amil embed --report': {}",
                                                report.string(), cause.what()));
  }
}

class plot_command final : public command {
 public:
  usage describe() override {
    return {
        "plot",
        "Draw a t-SNE map, as an interactive page, as SVG or as coordinates.",
        {"plot --edges links.csv --features pages.csv --show-column title --output map.html",
         "plot --embedding papers.npy --labels labels.txt --report run.json --output map.html",
         "plot --embedding papers.npy --clusters 7 --vertex 35 --output map.svg"},
        subject_.after(
            {{"Map",
              {{"--output", "FILE",
                "An .html page that works offline, an .svg picture, or .csv coordinates.", &output_,
                true},
               {"--labels", "FILE",
                "Classes to colour by: a table keyed by vertex id, or one a line. [the vertex "
                "table's --label-column]",
                &labels_},
               unknown_flag(unknown_),
               {"--clusters", "K",
                "Without labels, colour this many clusters. [chosen from the data]", &clusters_},
               {"--vertex", "ID",
                "Mark this vertex, and keep it and its nearest in a sample. May be repeated.",
                [this](const std::string& id) { vertices_.push_back(id); }},
               subject_.show_column_flag(),
               {"--report", "FILE", "What 'amil embed --report' wrote, for the page's loss curves.",
                &report_},
               {"--title", "TEXT", "The heading. [the input's file name]", &settings_.title},
               {"--sample", "N", "Draw at most this many vertices, up to 50000. [10000]",
                &settings_.sample}}}})};
  }

  void run(const context& here) override {
    subject_request request = subject_.request(here);
    std::optional<files::labels_request> labels;
    if (!labels_.empty() || !request.files.label_column.empty())
      labels = share_out_columns(labels_, request.files);
    check_flags(request, labels);
    const std::vector<epoch> history =
        report_.empty() ? std::vector<epoch>() : reported_history(report_);
    const std::filesystem::path input =
        request.embedding.empty() ? request.inputs().front() : request.embedding;
    embedded_graph graph(request, here);
    if (graph.ids().size() == 0) {
      throw failure(exit_code::input, fmt::format("{} has no vertex to draw.", input.string()));
    }
    for (const std::string& id : vertices_) settings_.kept.push_back(graph.vertex(id, "--vertex"));
    if (settings_.title.empty()) settings_.title = input.filename().string();
    std::optional<vertex_labels> classes;
    if (labels) classes = label_input(*labels, unknown_, graph.ids(), here.log).numbered();

    report::vertex_map map = draw(graph, std::move(classes));
    map.losses = loss_curves(history);
    write_map(output_, map);
    const std::string sampled =
        map.points.size() < map.vertices
            ? fmt::format("a random sample of {} of ", with_commas(map.points.size()))
            : "";
    here.log.note(fmt::format("Drew {}{} in {}.", sampled,
                              counted(map.vertices, "vertex", "vertices"), output_.string()));
  }

 private:
  void check_flags(const subject_request& request,
                   const std::optional<files::labels_request>& labels) const {
    if (labels && labels->path.empty()) {
      throw failure(exit_code::usage, "--label-column needs its table: give --labels FILE.");
    }
    if (clusters_ != unset && labels) {
      throw failure(exit_code::usage, "colour by either --labels or --clusters, not both.");
    }
    if (clusters_ == 0) throw failure(exit_code::input, "--clusters: ask for at least one.");
    if (settings_.sample == 0 || settings_.sample > report::largest_map) {
      throw failure(exit_code::usage,
                    fmt::format("--sample: ask for 1 to {}.", report::largest_map));
    }
    std::vector inputs = request.inputs();
    inputs.insert(inputs.end(), {labels_, report_});
    check_map_output(output_, inputs);
  }

  report::vertex_map draw(embedded_graph& graph, std::optional<vertex_labels> colours) {
    const subject about = graph.embed();
    if (!colours) {
      const auto found = cluster(about, clusters_ != unset ? clusters_ : 0).clusters;
      colours = numbered_labels({found.begin(), found.end()}, "Cluster");
      settings_.legend_title = "Cluster";
    }
    const auto chosen = checked(about.options, about.library);
    settings_.seed = std::stoull(about.library->options_get(chosen.get(), "seed"));
    settings_.on_progress = [&](double share) { about.on_progress("Drawing", share); };
    report::text_of_row details;
    if (const auto& shown = graph.shown())
      details = [&](std::size_t row) { return std::string((*shown)[row]); };
    return map_vertices({about.embedding, about.vertices, about.dimensions}, graph.ids(), *colours,
                        settings_, details);
  }

  static constexpr std::uint64_t unset = -1;

  subject_flags subject_;
  std::filesystem::path output_;
  std::filesystem::path report_;
  std::filesystem::path labels_;
  std::vector<std::string> unknown_;
  std::vector<std::string> vertices_;
  map_settings settings_;
  std::uint64_t clusters_ = unset;
};

}  // namespace

std::unique_ptr<command> make_plot_command() { return std::make_unique<plot_command>(); }

}  // namespace amil::cli
