// From an embedding to the points of a map: the sample, t-SNE, and each point's nearest.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "adapters/report/map/drawing.hpp"
#include "adapters/report/map/tsne.hpp"
#include "ops/dense/matrix.hpp"

namespace amil::report {

// t-SNE's time is quadratic in the points.
constexpr std::uint64_t largest_map = 50'000;

struct map_settings {
  std::string title;
  std::string legend_title = "Class";
  std::uint64_t sample = 10'000;
  std::uint64_t seed = 0;
  std::vector<std::uint32_t>
      kept{};  // Rows that are drawn whatever the sample, with their nearest.
  progress_listener on_progress{};
};

// Text is only asked for the rows that are drawn.
using text_of_row = std::function<std::string(std::size_t)>;

struct map_subject {
  ops::const_view embedding;
  groups_view group;
  std::vector<std::string> group_names;
  text_of_row id;
  text_of_row detail{};  // Optional, such as a title.
};

vertex_map map_vertices(const map_subject& subject, const map_settings& settings);

}  // namespace amil::report
