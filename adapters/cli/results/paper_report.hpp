// The paper's section 4 as Markdown, with each measured number beside the published one.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "adapters/cli/results/paper_data.hpp"
#include "adapters/report/map/drawing.hpp"

namespace amil::cli {

constexpr std::array<std::size_t, 4> figure3_dimensions{16, 32, 64, 128};

struct paper_sections {
  bool table2 = false;
  bool table3 = false;
  bool table4 = false;
  bool figure2 = false;
  bool figure3 = false;
};

struct preset_results {
  std::string preset;
  std::vector<paper_scores> scores;         // For each data set.
  std::vector<paper_scores> by_dimensions;  // For each of `figure3_dimensions`.
};

struct paper_results {
  paper_sections sections;
  std::uint64_t seeds = 0;
  std::uint64_t epochs = 0;  // Zero for each preset's own.
  std::vector<std::string> data_sets;
  std::string figure_data_set;
  std::vector<preset_results> presets;
};

std::string paper_markdown(const paper_results& results);
report::line_chart dimension_chart(const paper_results& results);

std::string figure2_file(std::string_view preset);
constexpr std::string_view figure3_file = "figure3.svg";

std::string capitalised(std::string name);

}  // namespace amil::cli
