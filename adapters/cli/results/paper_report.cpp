#include "adapters/cli/results/paper_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <cmath>

#include "adapters/cli/process/wording.hpp"

namespace amil::cli {
namespace {

using score_field = std::optional<double> paper_scores::*;

struct paper_measure {
  std::string_view name;
  score_field field;
};

using paper_measures = std::vector<paper_measure>;

// Scores are compared as they are printed, so that a mark never contradicts the digits.
long hundredths(double percent) { return std::lround(100 * percent); }

std::string plain_cell(std::optional<double> score) {
  return score ? fmt::format("{:.2f}", hundredths(*score) / 100.0) : "–";
}

std::string markdown_row(const std::vector<std::string>& cells) {
  return fmt::format("| {} |\n", fmt::join(cells, " | "));
}

std::string markdown_header(const std::vector<std::string>& columns) {
  std::string rule = "|---|---|";
  for (std::size_t i = 0; i < columns.size(); ++i) rule += "---:|";
  return fmt::format("| Score | Source | {} |\n{}\n", fmt::join(columns, " | "), rule);
}

// Of the data sets that have both scores, how many there are and on how many the first is no lower.
struct score_tally {
  std::size_t reached = 0;
  std::size_t compared = 0;

  // Returns whether `score` falls short.
  bool add(std::optional<double> score, std::optional<double> bar, long margin = 0) {
    if (!score || !bar) return false;
    const bool is_short = hundredths(*score) < hundredths(*bar) + margin;
    ++compared;
    reached += is_short ? 0 : 1;
    return is_short;
  }
};

std::string measure_rows(const paper_results& results, const paper_measure& measure,
                         std::vector<score_tally>& tallies) {
  std::vector<std::string> cells{std::string(measure.name), "published"};
  for (const std::string& name : results.data_sets) {
    cells.push_back(plain_cell(published_scores(name).*measure.field));
  }
  std::string rows = markdown_row(cells);
  for (std::size_t each = 0; each < results.presets.size(); ++each) {
    cells = {"", results.presets[each].preset + " preset"};
    for (std::size_t set = 0; set < results.data_sets.size(); ++set) {
      const auto score = results.presets[each].scores[set].*measure.field;
      const auto bar = published_scores(results.data_sets[set]).*measure.field;
      cells.push_back((tallies[each].add(score, bar) ? "✗ " : "") + plain_cell(score));
    }
    rows += markdown_row(cells);
  }
  return rows;
}

std::string comparison_table(const paper_results& results, std::string_view title,
                             const paper_measures& measures) {
  std::vector<std::string> columns;
  for (const std::string& name : results.data_sets) columns.push_back(capitalised(name));
  std::string text = fmt::format("\n### {}\n\n{}", title, markdown_header(columns));
  std::vector<score_tally> tallies(results.presets.size());
  for (const paper_measure& measure : measures) text += measure_rows(results, measure, tallies);
  if (tallies.front().compared > 0) text += '\n';
  for (std::size_t each = 0; each < tallies.size(); ++each) {
    if (tallies[each].compared == 0) continue;
    text +=
        fmt::format("- The {} preset reaches {} of the {} published numbers.\n",
                    results.presets[each].preset, tallies[each].reached, tallies[each].compared);
  }
  return text;
}

// The paper's claim is that the attribute discriminator helps in every cell.
std::string discriminator_verdict(const preset_results& run) {
  score_tally ahead;
  double ac_gain = 0;
  double nmi_gain = 0;
  for (const paper_scores& each : run.scores) {
    ahead.add(each.ac, each.nd_ac, 1);
    ahead.add(each.nmi, each.nd_nmi, 1);
    ac_gain += (each.ac.value() - each.nd_ac.value()) / run.scores.size();
    nmi_gain += (each.nmi.value() - each.nd_nmi.value()) / run.scores.size();
  }
  return fmt::format(
      "- With the {} preset AMIL is ahead of AMIL_ND in {} of {} cells, by {:+.2f} AC and {:+.2f} "
      "NMI on average. The paper has it ahead in all{}.\n",
      run.preset, ahead.reached, ahead.compared, ac_gain, nmi_gain,
      ahead.reached < ahead.compared ? ", which is not reproduced" : "");
}

std::string discriminator_table(const paper_results& results) {
  std::string text =
      comparison_table(results, "Table 4: with and without the attribute discriminator",
                       {{"AMIL AC", &paper_scores::ac},
                        {"AMIL_ND AC", &paper_scores::nd_ac},
                        {"AMIL NMI", &paper_scores::nmi},
                        {"AMIL_ND NMI", &paper_scores::nd_nmi}});
  for (const preset_results& run : results.presets) text += discriminator_verdict(run);
  return text;
}

std::string map_section(const paper_results& results) {
  std::string text =
      fmt::format("\n### Figure 2: t-SNE map of {}\n", capitalised(results.figure_data_set));
  for (const preset_results& run : results.presets) {
    text += fmt::format("\n![The {} preset]({})\n", run.preset, figure2_file(run.preset));
  }
  return text;
}

const paper_measures& clustering_measures() {
  static const paper_measures measures{{"AC", &paper_scores::ac}, {"NMI", &paper_scores::nmi}};
  return measures;
}

std::string dimension_section(const paper_results& results) {
  const report::line_chart chart = dimension_chart(results);
  std::string text = fmt::format(
      "\n### Figure 3: dimensions, on {}\n\nThe paper draws this without numbers, and calls AC "
      "stable.\n\n{}",
      capitalised(results.figure_data_set), markdown_header(chart.settings));
  for (const auto& [name, field] : clustering_measures()) {
    for (const preset_results& run : results.presets) {
      std::vector<std::string> cells{std::string(name), run.preset + " preset"};
      for (const paper_scores& each : run.by_dimensions) cells.push_back(plain_cell(each.*field));
      text += markdown_row(cells);
    }
  }
  return text + fmt::format("\n![AC and NMI by dimensions]({})\n", figure3_file);
}

}  // namespace

std::string paper_markdown(const paper_results& results) {
  std::string text = fmt::format(
      "Scores are percentages for the final model, as the mean of {}.{}\n"
      "✗ marks a score below the published one: there the paper is not reproduced.\n",
      counted(results.seeds, "seed"),
      results.epochs > 0 ? fmt::format(" Training took {}, not the presets' own.",
                                       counted(results.epochs, "epoch"))
                         : "");
  if (results.sections.table2) {
    text += comparison_table(
        results, "Table 2: classification accuracy",
        {{"LIBSVM", &paper_scores::libsvm}, {"LIBLINEAR", &paper_scores::liblinear}});
  }
  if (results.sections.table3) {
    text += comparison_table(results, "Table 3: clustering", clustering_measures());
  }
  if (results.sections.table4) text += discriminator_table(results);
  if (results.sections.figure2) text += map_section(results);
  if (results.sections.figure3) text += dimension_section(results);
  return text;
}

report::line_chart dimension_chart(const paper_results& results) {
  report::line_chart chart;
  chart.title = fmt::format("Clustering of {}", capitalised(results.figure_data_set));
  chart.caption = "Percent, by the embedding's dimensions";
  for (const std::size_t each : figure3_dimensions) chart.settings.push_back(std::to_string(each));
  for (const preset_results& run : results.presets) {
    for (const auto& [name, field] : clustering_measures()) {
      std::vector<double> values;
      for (const paper_scores& each : run.by_dimensions) values.push_back((each.*field).value());
      chart.curves.push_back({fmt::format("{}, {} preset", name, run.preset), values});
    }
  }
  return chart;
}

std::string figure2_file(std::string_view preset) { return fmt::format("figure2-{}.svg", preset); }

std::string capitalised(std::string name) {
  if (!name.empty()) name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  return name;
}

}  // namespace amil::cli
