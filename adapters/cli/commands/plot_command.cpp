#include <fmt/format.h>
#include <amil/answers.hpp>
#include <nlohmann/json.hpp>

#include <fstream>

#include "adapters/cli/commands/commands.hpp"
#include "adapters/cli/process/wording.hpp"
#include "adapters/cli/results/embedding_input.hpp"
#include "adapters/cli/results/map_output.hpp"

namespace amil::cli {
namespace {

constexpr std::size_t usual_clusters = 8;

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
    return {"plot",
            "Draw a t-SNE map, as an interactive page or as SVG.",
            {"plot --embedding papers.npy --labels labels.txt --report run.json --output map.html",
             "plot --embedding papers.npy --clusters 7 --output map.svg"},
            {{"Map",
              {embedding_flag(embedding_),
               {"--output", "FILE",
                "An .html page that works offline, an .svg picture, or .csv coordinates.", &output_,
                true},
               {"--clusters", "K", "Without --labels, colour this many k-means clusters. [8]",
                &clusters_},
               {"--report", "FILE", "What 'amil embed --report' wrote, for the page's loss curves.",
                &report_},
               {"--title", "TEXT", "The heading. [the embedding's file name]", &settings_.title},
               {"--sample", "N", "Draw at most this many vertices, up to 50000. [10000]",
                &settings_.sample},
               {"--vertex", "ID",
                "Mark this vertex, and keep it and its nearest in a sample. Repeatable.",
                [this](const std::string& id) { vertices_.push_back(id); }},
               seed_flag(settings_.seed)}},
             label_flags(labels_)}};
  }

  void run(const context& here) override {
    check_flags();
    const std::vector<epoch> history =
        report_.empty() ? std::vector<epoch>() : reported_history(report_);
    const files::embedding read = files::read_embedding(embedding_);
    if (read.ids.size() == 0) {
      throw failure(exit_code::input,
                    fmt::format("{} has no vertex to draw.", embedding_.string()));
    }
    if (settings_.title.empty()) settings_.title = embedding_.filename().string();
    if (labels_.path.empty()) settings_.legend_title = "k-means cluster";
    for (const std::string& id : vertices_) {
      const auto row = read.ids.find(id);
      if (!row)
        throw failure(exit_code::input,
                      fmt::format("{} has no vertex '{}'.", embedding_.string(), id));
      settings_.kept.push_back(*row);
    }
    report::vertex_map map = map_vertices(rows_of(read), read.ids, colours(read, here), settings_);
    map.losses = loss_curves(history);
    write_map(output_, map);
    const std::string sampled =
        map.points.size() < map.vertices
            ? fmt::format("a random sample of {} of ", fmt::group_digits(map.points.size()))
            : "";
    here.log.note(fmt::format("Drew {}{} in {}.", sampled,
                              counted(map.vertices, "vertex", "vertices"), output_.string()));
  }

 private:
  void check_flags() const {
    if (clusters_ != unset && !labels_.path.empty()) {
      throw failure(exit_code::usage, "colour by either --labels or --clusters, not both.");
    }
    if (settings_.sample == 0 || settings_.sample > report::largest_map) {
      throw failure(exit_code::usage,
                    fmt::format("--sample: ask for 1 to {}.", report::largest_map));
    }
    check_map_output(output_, std::vector{embedding_, labels_.path, report_});
  }

  files::vertex_labels colours(const files::embedding& read, const context& here) const {
    if (!labels_.path.empty()) return files::read_labels(labels_, read.ids);
    const std::size_t count =
        clusters_ != unset ? clusters_ : std::min(usual_clusters, read.ids.size());
    if (count == 0) throw failure(exit_code::input, "--clusters: ask for at least one.");
    subject about(read.values.data(), read.ids.size(), read.dimensions);
    about.options = {{"seed", settings_.seed}, {"threads", here.threads}};
    const std::vector<std::uint32_t> found = cluster(about, count).clusters;
    return numbered_labels({found.begin(), found.end()}, "Cluster");
  }

  static constexpr std::uint64_t unset = -1;

  std::filesystem::path embedding_;
  std::filesystem::path output_;
  std::filesystem::path report_;
  files::labels_request labels_;
  std::vector<std::string> vertices_;
  map_settings settings_;
  std::uint64_t clusters_ = unset;
};

}  // namespace

std::unique_ptr<command> make_plot_command() { return std::make_unique<plot_command>(); }

}  // namespace amil::cli
