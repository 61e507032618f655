// What the SVG and the page have in common: scale, colours, the legend and the names on the map.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/report/map/drawing.hpp"

#include "ops/text/numbers.hpp"

namespace amil::report {

struct legend_entry {
  std::string name;
  std::string colour;
  std::size_t size = 0;
  std::optional<point> tag;  // Where the name stands on the map, if there is room for it.
};

struct map_layout {
  std::string caption;
  std::vector<point> points;         // Centred, within about ±1, and none hiding another.
  point extent;                      // The largest magnitude on each axis.
  double radius = 0;                 // Of a dot, in pixels, on a map 800 pixels wide.
  std::vector<legend_entry> legend;  // The largest group first; vertices without one last.
  std::vector<std::uint32_t> entry;  // Each point's place in the legend.
};

map_layout lay_out(const vertex_map& map);

std::string colour_of(std::size_t rank);
// 1234567 as "1,234,567".
using ops::with_commas;
// At most `letters` code points of UTF-8, with an ellipsis if some were cut.
std::string shortened(std::string_view text, std::size_t letters);

constexpr std::size_t tag_letters = 24;

}  // namespace amil::report
