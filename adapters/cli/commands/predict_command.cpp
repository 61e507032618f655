// amil predict.
#include <fmt/format.h>

#include <cmath>
#include <map>

#include "adapters/cli/commands/commands.hpp"
#include "adapters/cli/flags/subject_flags.hpp"
#include "adapters/cli/process/wording.hpp"
#include "adapters/cli/results/label_input.hpp"
#include "adapters/cli/results/table_output.hpp"
#include "adapters/files/embedding/escape.hpp"
#include "ops/text/numbers.hpp"
#include "ops/text/unicode.hpp"

namespace amil::cli {
namespace {

// A class of -1 is a number, and needs no guard against being taken for a formula.
std::string label_cell(std::string_view label) {
  label = ops::trimmed(label);
  const bool is_number = std::isfinite(ops::plain_double(label).value_or(NAN));
  return is_number ? std::string(label) : files::csv_cell(label);
}

std::string expectation(const prediction& found) {
  const double baseline = 100 * found.labels.largest_share;
  if (std::isnan(found.expected_accuracy)) {
    return "No class has two examples, so the accuracy cannot be estimated.";
  }
  return fmt::format(
      "Expect {:.1f}% to be right, by cross-validation on the known labels. Always "
      "guessing the largest class gives {:.1f}%.",
      100 * found.expected_accuracy, baseline);
}

class predict_command final : public command {
 public:
  usage describe() override {
    return {
        "predict",
        "Predict the labels of the vertices that have none.",
        {"predict --edges links.csv --features pages.csv --labels known.csv --output labels.csv",
         "predict --edges links.csv --features pages.csv --label-column topic --unknown other",
         "predict --embedding papers.npy --labels known.csv"},
        subject_.after(
            {{"Prediction",
              {{"--labels", "FILE",
                "The known labels: a table keyed by vertex id, or one a line. They may be "
                "text. [the vertex table's --label-column]",
                &labels_},
               unknown_flag(unknown_),
               table_flag(output_)}}})};
  }

  void run(const context& here) override {
    subject_request request = subject_.request(here);
    if (labels_.empty() && tables_with(request.files, "").empty()) {
      throw failure(exit_code::usage, "predict needs some known labels: give --labels FILE.");
    }
    const files::labels_request source = share_out_columns(labels_, request.files);
    std::vector inputs = request.inputs();
    inputs.push_back(source.path);
    table_output table(output_, inputs);
    embedded_graph graph(request, here);
    const label_input known(source, unknown_, graph.ids(), here.log);
    if (!request.has_graph) {
      here.log.warn("without --edges, only the embedding is used. The graph's files do better.");
    }
    const prediction found = predict(graph.embed(), known.labels());
    const std::size_t count = write(found, known, graph.ids(), table);
    if (count == 0) {
      here.log.warn("every vertex has a label. If one stands for none, name it with --unknown.");
    }
    here.log.note(fmt::format("Predicted {}. {}", counted(count, "label"), expectation(found)));
  }

 private:
  // Returns how many labels it wrote.
  static std::size_t write(const prediction& found, const label_input& known,
                           const files::vertex_ids& ids, table_output& table) {
    std::vector<std::uint32_t> predicted;
    std::map<std::uint32_t, std::string> cells;
    for (std::uint32_t vertex = 0; vertex < ids.size(); ++vertex) {
      if (found.examples[vertex] == vertex) cells[vertex] = label_cell(known.text(vertex));
      if (found.known[vertex] == 0 && found.examples[vertex] != no_vertex) {
        predicted.push_back(vertex);
      }
    }
    table.write(table.line({"id", "label", "confidence"}));
    table.write_lines(predicted.size(), [&](std::string& text, std::size_t line) {
      const std::uint32_t vertex = predicted[line];
      text += table.line({id_cell(ids, vertex), cells.at(found.examples[vertex]),
                          fmt::format("{:.4f}", found.confidences[vertex])});
    });
    table.commit();
    return predicted.size();
  }

  subject_flags subject_;
  std::filesystem::path labels_;
  std::vector<std::string> unknown_;
  std::filesystem::path output_;
};

}  // namespace

std::unique_ptr<command> make_predict_command() { return std::make_unique<predict_command>(); }

}  // namespace amil::cli
