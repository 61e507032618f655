#include <fmt/format.h>
#include <fmt/ranges.h>
#include <amil/numbering.hpp>

#include <algorithm>

#include "adapters/cli/commands/commands.hpp"
#include "adapters/cli/flags/input_flags.hpp"
#include "adapters/cli/flags/model_flags.hpp"
#include "adapters/cli/job/job_input.hpp"
#include "adapters/cli/process/progress.hpp"
#include "adapters/cli/process/wording.hpp"
#include "adapters/cli/results/embedding_input.hpp"
#include "adapters/cli/results/label_input.hpp"
#include "adapters/report/scores/evaluation.hpp"
#include "adapters/report/scores/list_recall.hpp"

namespace amil::cli {
namespace {

struct score_line {
  std::string_view key;
  std::string_view name;
  std::optional<double> value;
};

void print_as_json(const std::vector<score_line>& scores) {
  std::vector<std::string> members;
  members.reserve(scores.size());
  for (const auto& [key, name, value] : scores) {
    members.push_back(value ? fmt::format(R"("{}": {:.2f})", key, 100 * *value)
                            : fmt::format(R"("{}": null)", key));
  }
  fmt::print("{{{}}}\n", fmt::join(members, ", "));
}

void print_as_table(const std::vector<score_line>& scores) {
  for (const auto& [key, name, value] : scores) {
    fmt::print("{:<26}{}\n", name,
               value ? fmt::format("{:6.2f} %", 100 * *value) : "not in this build");
  }
}

std::uint64_t seed_in(const options& settings) {
  return std::stoull(
      library::linked()->options_get(checked(settings, library::linked()).get(), "seed"));
}

class evaluate_command final : public command {
 public:
  usage describe() override {
    flag_group labels = label_flags(labels_);
    labels.flags.push_back(unknown_flag(unknown_));
    flag_group graph = input_.flags();
    graph.title = "The graph, for --links";
    std::erase_if(graph.flags, [&](const flag& each) {
      return std::ranges::count(labels.flags, each.name, &flag::name) > 0;
    });
    flag_group training = model_.flags();
    training.flags.push_back(limits_.limit_flag());
    training.title = "The model, for --links (--seed also draws the folds and k-means' starts)";
    return {
        "evaluate",
        "Score an embedding against labels, or a graph's link prediction.",
        {"evaluate --embedding papers.npy --labels labels.txt",
         "evaluate --embedding papers.csv --labels table.csv --label-column topic --json",
         "evaluate --links --edges edges.txt --features features.mtx"},
        {{"Scores",
          {embedding_flag(embedding_, false),
           {"--links", "", "Hold edges out, train on the rest, and score the links.", &links_},
           {"--holdout", "SHARE", "The share of edges that --links holds out. [0.1]", &holdout_},
           {"--json", "", "Print one JSON object, in percent.", &json_}}},
         labels,
         graph,
         training}};
  }

  void run(const context& here) override {
    const std::vector<score_line> scores = links_ ? predict_links(here) : recover_labels(here);
    json_ ? print_as_json(scores) : print_as_table(scores);
  }

 private:
  std::vector<score_line> recover_labels(const context& here) const {
    if (embedding_.empty() || labels_.path.empty()) {
      throw failure(exit_code::usage,
                    "evaluate needs --embedding FILE and --labels FILE, or --links and a graph.");
    }
    const files::embedding read = files::read_embedding(embedding_);
    const label_input known(labels_, unknown_, read.ids, here.log);
    const report::groups labels = known.numbered().classes;
    const std::uint64_t seed = seed_in(model_.options(here));
    const auto [classified, svm, linear] =
        report::score_classification(rows_of(read), labels, seed);
    if (classified < known.summary().known) {
      here.log.note(fmt::format("The classifiers use a random sample of {}; k-means uses all.",
                                counted(classified, "vertex", "vertices")));
    }
    const auto [ac, nmi] = report::score_clustering(rows_of(read), labels, seed);
    constexpr std::optional<double> none;
    return {{"libsvm", "LIBSVM accuracy", svm.accuracy},
            {"libsvm_macro_f1", "LIBSVM macro-F1", svm.macro_f1},
            {"liblinear", "LIBLINEAR accuracy", linear ? linear->accuracy : none},
            {"liblinear_macro_f1", "LIBLINEAR macro-F1", linear ? linear->macro_f1 : none},
            {"ac", "k-means accuracy (AC)", ac},
            {"nmi", "k-means NMI", nmi},
            {"largest_class", "Largest class's share", known.summary().largest_share}};
  }

  std::vector<score_line> predict_links(const context& here) const {
    if (!embedding_.empty()) {
      throw failure(exit_code::usage,
                    "--links trains its own embedding, since a finished one has seen the edges to "
                    "be held out. Leave out --embedding, and give --edges or --graph.");
    }
    if (!(holdout_ > 0 && holdout_ < 1)) {
      throw failure(exit_code::usage, "--holdout: give a share between 0 and 1, such as 0.1.");
    }
    files::dataset_request request = input_.request();
    request.id_column = labels_.id_column;
    request.label_column = labels_.label_column;

    options settings = model_.options(here);
    report::link_split split;
    const job_input input =
        admit_input(request, settings, limits_, here, [&](const amil_arcs& all) {
          const auto names = all.names != nullptr
                                 ? vertex_names(all.names, library::linked()).summary()
                                 : amil_names_summary{};
          split = report::split_links(all, holdout_, seed_in(settings), names);
          here.log.note(fmt::format("Holding out {} of {}, and training on the rest.",
                                    with_commas(split.held_out.size()),
                                    counted(split.edges, "edge")));
          return split.training_arcs();
        });
    warn_if_slow(input.expected, here.log);
    progress bar(here.log);
    settings.on_epoch = [&](const epoch& done) {
      bar.show(done);
      return true;
    };
    const outcome trained = embed(input.graph, input.data.attributes(), settings);
    const auto [auc, precision] = report::score_links(rows_of(trained.embedding), split);
    split.names = names_of(input.graph).summary();  // The files' own copy may be gone by now.
    const report::list_recall lists =
        report::recall_of_lists(rows_of(trained.embedding), split, 20, seed_in(settings));
    return {{"auc", "Link AUC", auc},
            {"ap", "Link average precision", precision},
            {"recall_at_20", "Recall at 20", lists.embedding},
            {"popularity_recall_at_20", "Popularity's recall at 20", lists.popularity}};
  }

  std::filesystem::path embedding_;
  files::labels_request labels_;
  std::vector<std::string> unknown_;
  input_flags input_;
  model_flags model_;
  budget limits_;
  double holdout_ = 0.1;
  bool links_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<command> make_evaluate_command() { return std::make_unique<evaluate_command>(); }

}  // namespace amil::cli
