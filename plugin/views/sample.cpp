#include "plugin/views/sample.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ops/ranks/shares.hpp"
#include "ops/runtime/random.hpp"
#include "plugin/views/recipe.hpp"

namespace amil::views {
namespace {

// `where` is uniform in [0, 1).
std::uint32_t draw_neighbour(const ops::csr& a, std::size_t row, double where) {
  const auto neighbours = a.row(row);
  if (a.values.empty()) {
    return neighbours[static_cast<std::size_t>(where * static_cast<double>(neighbours.size()))];
  }
  const float* weights = &a.values[a.offsets[row]];
  double left = where * std::accumulate(weights, weights + neighbours.size(), 0.0);
  std::size_t i = 0;
  while (i + 1 < neighbours.size() && left >= weights[i]) left -= weights[i++];
  return neighbours[i];
}

}  // namespace

sample::sample(const ops::graph& g, std::size_t size, std::uint64_t seed, std::uint64_t epoch) {
  const ops::random_stream centres(seed, "centres", epoch);
  const ops::random_stream partners(seed, "partners", epoch);
  std::vector<std::uint64_t> vertices(2 * size);
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t centre = centres.below(g.vertices.total(), i);
    if (!g.vertices.owns(centre)) continue;
    const std::size_t row = centre - g.vertices.first();
    vertices[i] = centre;
    vertices[size + i] =
        g.degree(row) > 0 ? draw_neighbour(g.neighbours, row, partners.uniform(i)) : centre;
  }
  g.ranks().sum(std::span(vertices));

  for (std::uint32_t slot = 0; slot < vertices.size(); ++slot) {
    if (!g.vertices.owns(vertices[slot])) continue;
    slots.push_back(slot);
    rows.push_back(static_cast<std::uint32_t>(vertices[slot] - g.vertices.first()));
  }
}

std::size_t sample::slots_below(std::size_t end) const {
  return std::ranges::lower_bound(slots, end) - slots.begin();
}

std::vector<std::uint32_t> spread_sample(const ops::partition& vertices, std::size_t size,
                                         std::uint64_t seed) {
  const ops::random_stream random(seed, "statistics");
  const std::size_t strata = std::min(size, vertices.total());
  std::vector<std::uint32_t> rows;
  for (std::size_t i = 0; i < strata; ++i) {
    const std::size_t first = i * vertices.total() / strata;
    const std::size_t vertex = first + random.below((i + 1) * vertices.total() / strata - first, i);
    if (vertices.owns(vertex)) {
      rows.push_back(static_cast<std::uint32_t>(vertex - vertices.first()));
    }
  }
  return rows;
}

ops::block_access sampler_of(std::span<const std::uint32_t> rows, ops::view kept) {
  return [=](std::size_t top, std::size_t left, ops::view block) {
    for (auto row = std::ranges::lower_bound(rows, top);
         row != rows.end() && *row < top + block.rows; ++row) {
      std::copy_n(block.row(*row - top), block.columns, kept.row(row - rows.begin()) + left);
    }
  };
}

ops::csr some_neighbours(const ops::graph& g, std::span<const std::uint32_t> rows,
                         std::size_t most) {
  ops::csr chosen;
  for (const std::uint32_t row : rows) {
    const auto all = g.neighbours.row(row);
    const std::size_t count = std::min(all.size(), most);
    for (std::size_t i = 0; i < count; ++i) chosen.indices.push_back(all[i * all.size() / count]);
    chosen.offsets.push_back(chosen.indices.size());
  }
  return chosen;
}

float median_weight(const ops::graph& g) {
  const ops::random_stream random(0, "weights");
  std::vector<float> own;
  for (const std::uint32_t row : spread_sample(g.vertices, statistics_size, 0)) {
    if (g.degree(row) == 0 || g.neighbours.values.empty()) continue;
    own.push_back(g.neighbours.values[g.neighbours.offsets[row] +
                                      random.below(g.degree(row), g.vertices.first() + row)]);
  }
  ops::buffer<float> weights = ops::gather_items(g.ranks(), own);
  if (weights.empty()) return static_cast<float>(ops::mean_weight(g));
  std::ranges::nth_element(weights, weights.begin() + weights.size() / 2);
  return weights[weights.size() / 2];
}

float shown_beyond_chance(double value, double error, double count) {
  const double shown = std::clamp(value - fitting::standard_errors * error, 0.0, 1.0);
  const double doubt = fitting::imagined_vertices / (count + fitting::imagined_vertices);
  return static_cast<float>(std::lerp(shown, fitting::middling_reliability, doubt * doubt));
}

}  // namespace amil::views
