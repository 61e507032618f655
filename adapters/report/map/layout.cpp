#include "adapters/report/map/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>

namespace amil::report {
namespace {

constexpr std::size_t most_tags = 40;
// Its steps never come back to a direction.
constexpr double golden_angle = 2 * std::numbers::pi / (std::numbers::phi * std::numbers::phi);
constexpr std::string_view ungrouped_colour = "#a3aab8";

void fit_points(const std::vector<point>& points, map_layout& layout) {
  const auto [left, right] = std::ranges::minmax(points, {}, &point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &point::y);
  const point half{(right.x - left.x) / 2, (bottom.y - top.y) / 2};
  const float unit = std::max({half.x, half.y, 1e-30F});
  for (const point& each : points) {
    layout.points.push_back({(each.x - left.x - half.x) / unit, (each.y - top.y - half.y) / unit});
  }
  // A line or a single spot still needs a frame.
  layout.extent = {std::max(half.x / unit, 0.25F), std::max(half.y / unit, 0.25F)};
}

// Moves each point that an earlier one would hide outwards on a sunflower's spiral, until it lies
// `gap` from all others. Equal vectors then show as a disc whose area tells their number.
class point_parter {
 public:
  explicit point_parter(float gap) : gap_(gap) {}

  point place(point wanted) {
    point spot = wanted;
    int& turn = cells_[cell_of(wanted)].turns;
    while (is_taken(spot)) {
      const float reach = gap_ * std::sqrt(static_cast<float>(++turn) / 2);
      const auto angle = static_cast<float>(std::fmod(golden_angle * turn, 2 * std::numbers::pi));
      spot = {wanted.x + reach * std::cos(angle), wanted.y + reach * std::sin(angle)};
    }
    cells_[cell_of(spot)].points.push_back(spot);
    return spot;
  }

 private:
  struct cell {
    std::vector<point> points;
    int turns = 0;  // Of the spiral from here that are known to be taken.
  };

  std::pair<long, long> cell_of(point spot) const {
    return {std::lround(spot.x / gap_), std::lround(spot.y / gap_)};
  }

  bool is_taken(point spot) const {
    const auto [x, y] = cell_of(spot);
    const auto is_near = [&](point other) {
      return std::hypot(other.x - spot.x, other.y - spot.y) < gap_;
    };
    for (long column = x - 1; column <= x + 1; ++column) {
      const auto end = cells_.upper_bound({column, y + 1});
      for (auto each = cells_.lower_bound({column, y - 1}); each != end; ++each) {
        if (std::ranges::any_of(each->second.points, is_near)) return true;
      }
    }
    return false;
  }

  float gap_;
  std::map<std::pair<long, long>, cell> cells_;
};

void part_points(map_layout& layout) {
  constexpr double pixels_per_unit = 400;
  point_parter parter(static_cast<float>(layout.radius / pixels_per_unit));
  for (point& each : layout.points) {
    each = parter.place(each);
    layout.extent = {std::max(layout.extent.x, std::abs(each.x)),
                     std::max(layout.extent.y, std::abs(each.y))};
  }
}

void fill_legend(const vertex_map& map, map_layout& layout) {
  const std::vector<std::size_t> sizes = group_sizes(map.group);
  std::vector<std::uint32_t> rank(sizes.size());
  for (const std::size_t group : largest_first(sizes)) {
    if (sizes[group] == 0) break;
    rank[group] = layout.legend.size();
    layout.legend.push_back({map.group_names[group], colour_of(rank[group]), sizes[group], {}});
  }
  for (const std::int32_t group : map.group) {
    layout.entry.push_back(group == no_group ? layout.legend.size() : rank[group]);
  }
  if (const std::size_t rest = std::ranges::count(map.group, no_group); rest > 0) {
    layout.legend.push_back({"no label", std::string(ungrouped_colour), rest, {}});
  }
}

// The middle of a group's densest patch. Its mean could lie in the gap between two patches.
point densest_spot(const std::vector<point>& members) {
  constexpr float reach = 0.2F;
  constexpr std::size_t trials = 64;
  point best;
  float most = 0;
  for (std::size_t trial = 0; trial < members.size(); trial += 1 + members.size() / trials) {
    point sum;
    float count = 0;
    for (const point& other : members) {
      if (std::hypot(other.x - members[trial].x, other.y - members[trial].y) > reach) continue;
      sum = {sum.x + other.x, sum.y + other.y};
      ++count;
    }
    if (count > most) best = {sum.x / count, sum.y / count};
    most = std::max(most, count);
  }
  return best;
}

bool covers_another_tag(const legend_entry& entry, point spot, const map_layout& layout) {
  constexpr point letter{0.024F, 0.06F};
  return std::ranges::any_of(layout.legend, [&](const legend_entry& other) {
    const auto letters =
        std::min(entry.name.size(), tag_letters) + std::min(other.name.size(), tag_letters);
    return other.tag && std::abs(other.tag->y - spot.y) < letter.y &&
           std::abs(other.tag->x - spot.x) < letter.x * letters / 2;
  });
}

void place_tags(map_layout& layout) {
  for (std::size_t rank = 0; rank < std::min(layout.legend.size(), most_tags); ++rank) {
    legend_entry& entry = layout.legend[rank];
    if (entry.colour == ungrouped_colour) continue;
    std::vector<point> members;
    for (std::size_t i = 0; i < layout.points.size(); ++i) {
      if (layout.entry[i] == rank) members.push_back(layout.points[i]);
    }
    const point spot = densest_spot(members);
    if (!covers_another_tag(entry, spot, layout)) entry.tag = spot;
  }
}

}  // namespace

map_layout lay_out(const vertex_map& map) {
  map_layout layout;
  const std::size_t drawn = map.points.size();
  layout.caption = drawn < map.vertices
                       ? fmt::format("t-SNE map of a random sample: {} of the {} vertices",
                                     with_commas(drawn), with_commas(map.vertices))
                       : fmt::format("t-SNE map of all {} vertices", with_commas(drawn));
  layout.radius = std::clamp(170 / std::sqrt(drawn), 1.4, 6.0);
  fit_points(map.points, layout);
  part_points(layout);
  fill_legend(map, layout);
  place_tags(layout);
  return layout;
}

std::string colour_of(std::size_t rank) {
  // Told apart on white and on black.
  static constexpr std::array first{"#3b7cf5", "#f58a1f", "#17b287", "#e8445a",
                                    "#9a62ea", "#e6c019", "#27bfe0", "#f07cc3",
                                    "#7fb82e", "#a9714b", "#5b6a9a", "#b8308f"};
  if (rank < first.size()) return first[rank];
  const double hue = golden_angle * rank;
  const auto channel = [&](int third) {
    const double brightness = 115 + 25 * (rank % 3);
    return std::lround(brightness + 85 * std::cos(hue + third * 2 * std::numbers::pi / 3));
  };
  return fmt::format("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2));
}

std::string shortened(std::string_view text, std::size_t letters) {
  const std::string kept = fmt::format("{:.{}}", text, letters);
  return kept.size() < text.size() ? kept + "…" : kept;
}

}  // namespace amil::report
