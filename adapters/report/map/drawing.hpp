// Pictures as text: SVG, or one HTML page that needs no other file and no network.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "adapters/report/scores/metrics.hpp"

namespace amil::report {

struct point {
  float x = 0;
  float y = 0;
};

struct curve {
  std::string name;
  std::vector<double> values;
};

// A headline figure, such as {"NMI", "61.2"}.
struct fact {
  std::string name;
  std::string value;
};

struct vertex_map {
  std::string title;
  std::size_t vertices = 0;  // More than the points, if those are a sample.
  std::string legend_title;
  std::vector<std::string> group_names;

  // One entry for each drawn vertex.
  std::vector<point> points;
  std::vector<std::uint32_t> rows;  // Of the embedding.
  std::vector<std::string> ids;
  std::vector<std::string> details;  // Or none at all.
  groups group;
  std::vector<std::vector<std::uint32_t>> nearest;  // Other drawn vertices.

  std::vector<std::uint32_t> kept;  // The drawn vertices that the user asked for.

  // On the page only.
  std::vector<fact> facts;
  std::vector<curve> losses;
};

std::string map_as_svg(const vertex_map& map);
std::string map_as_page(const vertex_map& map);

// Percentages at a few evenly spaced settings.
struct line_chart {
  std::string title;
  std::string caption;
  std::vector<std::string> settings;
  std::vector<curve> curves;
};

std::string chart_as_svg(const line_chart& chart);

}  // namespace amil::report
