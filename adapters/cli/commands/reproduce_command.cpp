#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <map>

#include "adapters/cli/commands/commands.hpp"
#include "adapters/cli/process/wording.hpp"
#include "adapters/cli/results/embedding_input.hpp"
#include "adapters/cli/results/map_output.hpp"
#include "adapters/cli/results/paper_report.hpp"
#include "adapters/files/bytes/output_file.hpp"
#include "adapters/report/scores/evaluation.hpp"
#include "ops/runtime/stopwatch.hpp"

namespace amil::cli {
namespace {

constexpr std::size_t paper_dimensions = 64;

struct model_variant {
  std::string preset;
  std::size_t dimensions = paper_dimensions;
  bool attribute_discriminator = true;
};

// The experiments on one data set. Labels only ever reach the scoring.
class paper_experiments {
 public:
  paper_experiments(const data_source& source, const paper_results& plan,
                    std::filesystem::path folder, const context& here)
      : name_(source.name),
        plan_(plan),
        folder_(std::move(folder)),
        here_(here),
        data_(files::read_dataset(source.request)),
        labels_(label_input({source.labels}, {}, data_.ids, logger(logger::level::warnings))
                    .numbered()),
        graph_(data_.arcs(), {{"threads", here.threads}}) {}

  void add_to(preset_results& results) const {
    const paper_sections& wanted = plan_.sections;
    const bool in_figures = name_ == plan_.figure_data_set;
    paper_scores scores;
    if (in_figures || wanted.table2 || wanted.table3 || wanted.table4) {
      scores = mean_scores({results.preset}, wanted.table2, in_figures && wanted.figure2);
    }
    if (wanted.table4) {
      const paper_scores without = mean_scores({results.preset, paper_dimensions, false});
      scores.nd_ac = without.ac;
      scores.nd_nmi = without.nmi;
    }
    results.scores.push_back(scores);
    if (!in_figures || !wanted.figure3) return;
    for (const std::size_t dimensions : figure3_dimensions) {
      results.by_dimensions.push_back(
          dimensions == paper_dimensions ? scores : mean_scores({results.preset, dimensions}));
    }
  }

 private:
  paper_scores mean_scores(const model_variant& variant, bool classify = false,
                           bool draw = false) const {
    paper_scores mean;
    const auto add = [&](std::optional<double>& sum, double score) {
      sum = sum.value_or(0) + 100 * score / plan_.seeds;
    };
    const report::groups& labels = labels_.classes;
    for (std::uint64_t seed = 0; seed < plan_.seeds; ++seed) {
      const embedding trained = train(variant, seed);
      const auto clusters = report::score_clustering(rows_of(trained), labels, 0);
      add(mean.ac, clusters.ac);
      add(mean.nmi, clusters.nmi);
      if (draw && seed == 0) draw_map(trained, variant.preset);
      if (!classify) continue;
      const auto classes = report::score_classification(rows_of(trained), labels, 0);
      add(mean.libsvm, classes.libsvm.accuracy);
      if (classes.liblinear) add(mean.liblinear, classes.liblinear->accuracy);
    }
    return mean;
  }

  embedding train(const model_variant& variant, std::uint64_t seed) const {
    options settings{{"preset", variant.preset},
                     {"dimensions", variant.dimensions},
                     {"attribute_discriminator", variant.attribute_discriminator},
                     {"seed", seed},
                     {"threads", here_.threads}};
    if (plan_.epochs > 0) settings.set("epochs", plan_.epochs);
    const ops::stopwatch clock;
    outcome trained = embed(graph_, data_.attributes(), settings);
    here_.log.note(fmt::format("{}: {}, {} preset, {} dimensions, seed {}: {}", name_,
                               variant.attribute_discriminator ? "AMIL" : "AMIL_ND", variant.preset,
                               variant.dimensions, seed, duration_text(clock.seconds())));
    return std::move(trained.embedding);
  }

  void draw_map(const embedding& trained, const std::string& preset) const {
    const map_settings settings{.title = fmt::format("{}, {} preset", capitalised(name_), preset)};
    write_map(folder_ / figure2_file(preset),
              map_vertices(rows_of(trained), data_.ids, labels_, settings));
  }

  std::string name_;
  const paper_results& plan_;
  std::filesystem::path folder_;
  const context& here_;
  files::dataset data_;
  vertex_labels labels_;
  simple_graph graph_;
};

paper_sections sections_named(const std::vector<std::string>& names) {
  const std::map<std::string, bool paper_sections::*> known{{"table2", &paper_sections::table2},
                                                            {"table3", &paper_sections::table3},
                                                            {"table4", &paper_sections::table4},
                                                            {"figure2", &paper_sections::figure2},
                                                            {"figure3", &paper_sections::figure3}};
  paper_sections chosen;
  for (const auto& each : known) chosen.*each.second = names.empty();
  for (const std::string& name : names) {
    if (!known.contains(name)) {
      throw failure(exit_code::usage,
                    fmt::format("--sections: '{}' is none of table2, table3, table4, figure2 and "
                                "figure3.",
                                name));
    }
    chosen.*known.at(name) = true;
  }
  return chosen;
}

class reproduce_command final : public command {
 public:
  usage describe() override {
    return {
        "reproduce",
        "Rerun the paper's experiments, beside its published numbers.",
        {"reproduce --data datasets --output results",
         "reproduce --data datasets --datasets cora,citeseer --preset default --sections table3"},
        {{"Experiments",
          {{"--data", "FOLDER",
            "Holds a folder for each data set, with edges.txt, features.mtx and labels.txt; or the "
            "LINQS .cites and .content files.",
            &data_, true},
           {"--output", "FOLDER", "Receives results.md and the figures. [amil-results]", &output_},
           {"--datasets", "NAME,...", "Which to use. [those of the paper's seven that are there]",
            &names_},
           {"--preset", "NAME,...", "paper, default or both. [paper,default]", &presets_},
           {"--sections", "NAME,...", "Some of table2, table3, table4, figure2, figure3. [all]",
            &sections_},
           {"--seeds", "N", "Average over the seeds 0 to N - 1. [3]", &seeds_},
           {"--epochs", "N", "For a quick trial. [each preset's own]", &epochs_}}}}};
  }

  void run(const context& here) override {
    const std::vector<data_source> sources = find_data_sets(data_, names_);
    paper_results results = planned(sources);
    const auto missing = paper_sets_missing_from(results.data_sets);
    if (names_.empty() && !missing.empty()) {
      here.log.warn(fmt::format("{} lacks the paper's {}. docs/quality.md says where to get them.",
                                data_.string(), fmt::join(missing, ", ")));
    }
    std::deque<paper_experiments> experiments;  // A bad file fails now, not in an hour.
    for (const data_source& source : sources)
      experiments.emplace_back(source, results, output_, here);
    std::error_code left_to_the_check;
    create_directories(output_, left_to_the_check);
    const std::filesystem::path report = output_ / "results.md";
    files::check_output(report);

    for (const paper_experiments& data_set : experiments) {
      for (preset_results& each : results.presets) data_set.add_to(each);
    }
    const std::string markdown = paper_markdown(results);
    fmt::print("{}", markdown);
    files::write_file(report, markdown);
    if (results.sections.figure3) {
      files::write_file(output_ / figure3_file, report::chart_as_svg(dimension_chart(results)));
    }
    here.log.note(fmt::format("Wrote {}.", report.string()));
  }

 private:
  paper_results planned(const std::vector<data_source>& sources) const {
    if (seeds_ == 0) throw failure(exit_code::usage, "--seeds: ask for 1 or more.");
    paper_results plan;
    plan.sections = sections_named(sections_);
    plan.seeds = seeds_;
    plan.epochs = epochs_;
    for (const auto& preset :
         presets_.empty() ? std::vector<std::string>{"paper", "default"} : presets_) {
      checked({{"preset", preset}}, library::linked());
      plan.presets.push_back({preset, {}, {}});
    }
    for (const data_source& source : sources) plan.data_sets.push_back(source.name);
    if (plan.sections.figure2 || plan.sections.figure3) {
      const bool as_in_paper = std::ranges::count(plan.data_sets, "citeseer") > 0;
      plan.figure_data_set = as_in_paper ? "citeseer" : plan.data_sets.front();
    }
    return plan;
  }

  std::filesystem::path data_;
  std::filesystem::path output_ = "amil-results";
  std::vector<std::string> names_;
  std::vector<std::string> presets_;
  std::vector<std::string> sections_;
  std::uint64_t seeds_ = 3;
  std::uint64_t epochs_ = 0;
};

}  // namespace

std::unique_ptr<command> make_reproduce_command() { return std::make_unique<reproduce_command>(); }

}  // namespace amil::cli
