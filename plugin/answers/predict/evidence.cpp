#include "plugin/answers/predict/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "ops/dense/column_summary.hpp"
#include "ops/dense/principal_axes.hpp"
#include "ops/dense/rows.hpp"
#include "ops/points/points.hpp"
#include "plugin/views/components.hpp"
#include "plugin/views/sample.hpp"

namespace amil::answers::labels {
namespace {

// With the degree they fill two vectors of sixteen.
constexpr std::size_t attribute_components = 31;
// Of each of the two degrees, against 1 for all the components.
constexpr double degree_variance = 0.08;

wide_rows weighted_attributes(const subject& about) {
  // The scales need only the vertices and their types.
  const amil_graph unlinked{{{{}, about.attributes().rows()}, {}}};
  const amil_graph& g = about.has_graph() ? about.graph() : unlinked;
  views::weighted_rows rows = views::weigh_all({g, about.attributes(), {}, [] {}});
  if (about.attributes().is_sparse()) return {std::move(rows.by_row), {}};
  return {std::nullopt, std::move(rows.dense)};
}

// Weights count by their logarithm, so that a huge one does not silence the other neighbours.
ops::csr mean_over_neighbours(const ops::graph& g) {
  const ops::csr& edges = g.neighbours;
  const double median = views::median_weight(g);
  ops::csr mean{edges.columns, edges.offsets, edges.indices, ops::buffer<float>(edges.entries())};
  ops::for_each_index(edges.rows(), [&](std::size_t row) {
    double sum = 0;
    for (std::size_t e = edges.offsets[row]; e < edges.offsets[row + 1]; ++e) {
      sum += mean.values[e] = edges.values.empty() ? 1 : std::log1p(edges.values[e] / median);
    }
    const double factor = sum > 0 ? 1 / sum : 0;
    for (std::size_t e = edges.offsets[row]; e < edges.offsets[row + 1]; ++e) {
      mean.values[e] *= factor;
    }
  });
  return mean;
}

ops::csr links_as_words(const ops::csr& mean) {
  const std::size_t vertices = mean.rows();
  std::vector<float> rarity(vertices);
  ops::csr words{vertices, ops::buffer<std::uint64_t>(vertices + 1, 0), {}, {}};
  ops::for_each_index(vertices, [&](std::size_t vertex) {
    rarity[vertex] = 1 + std::log((vertices + 1.0) / (mean.row(vertex).size() + 2));
    words.offsets[vertex + 1] = mean.row(vertex).size() + 1;
  });
  ops::allocate_entries(words, true);
  ops::for_each_index(vertices, [&](std::size_t vertex) {
    const auto neighbours = mean.row(vertex);
    const std::size_t own = std::ranges::lower_bound(neighbours, vertex) - neighbours.begin();
    for (std::size_t i = 0; i <= neighbours.size(); ++i) {
      const std::size_t from = mean.offsets[vertex] + i - (i > own ? 1 : 0);
      const std::uint32_t word = i == own ? vertex : mean.indices[from];
      words.indices[words.offsets[vertex] + i] = word;
      words.values[words.offsets[vertex] + i] =
          rarity[word] * (i == own ? 1 : mean.values[from] * neighbours.size());
    }
  });
  ops::normalise_rows(words);
  return words;
}

ops::affine_map main_components(const wide_rows& attributes, vertex_span sample, std::size_t count,
                                std::uint64_t seed) {
  const ops::random_stream random(seed, "components for labels");
  if (!attributes.sparse) {
    return ops::principal_axes(ops::gathered(attributes.dense, sample), count, {}, random)
        .projection;
  }
  const ops::csr by_row = ops::gathered(*attributes.sparse, sample);
  const ops::sparse_rows rows{&by_row, nullptr, 0, sample.size()};
  return ops::principal_axes(rows, count, {}, random).projection;
}

double inverse(double variance) { return variance > 0 ? 1 / variance : 0; }

}  // namespace

ops::any_rows wide_rows::all() const {
  if (sparse) return whole(*sparse);
  return dense;
}

wide_rows wide_rows::gathered(vertex_span vertices) const {
  if (sparse) return {ops::gathered(*sparse, vertices), {}};
  return {std::nullopt, ops::gathered(dense, vertices)};
}

evidence::evidence(const subject& about, vertex_span sample) : embedding_(about.embedding()) {
  if (about.attributes().summary().any_varies()) {
    attributes = weighted_attributes(about);
  }
  about.poll();
  if (about.has_graph() && about.graph().edges > 0) {
    neighbour_mean = mean_over_neighbours(about.graph());
    links = wide_rows{links_as_words(*neighbour_mean), {}};
  }
  about.poll();
  describe_surroundings(sample, about.seed());
  measure_profiles(sample);
}

void evidence::describe_surroundings(vertex_span sample, std::uint64_t seed) {
  const std::size_t components =
      attributes ? std::min(attribute_components, attributes->all().columns()) : 0;
  surroundings_ = ops::matrix::zeros(vertices(), 2 * (1 + components));
  const ops::view own = surroundings_.column_range(0, 1 + components);
  if (attributes) {
    main_components(*attributes, sample, components, seed)
        .apply(attributes->all(), own.column_range(1, components));
  }
  if (!neighbour_mean) return;
  ops::for_each_index(vertices(), [&](std::size_t vertex) {
    own(vertex, 0) = std::log1p(static_cast<float>(neighbour_mean->row(vertex).size()));
  });
  ops::multiply_rows(whole(*neighbour_mean), own,
                     surroundings_.column_range(own.columns, own.columns));
}

void evidence::measure_profiles(vertex_span sample) {
  for (const ops::const_view part : {embedding_, std::as_const(surroundings_).all()}) {
    ops::column_summary summary(part.columns);
    summary.add(ops::gathered(part, sample));
    for (std::size_t j = 0; j < part.columns; ++j) {
      // What varies less than this is the rounding of a constant.
      constexpr double rounding = 1e-5;
      const bool varies = summary.deviation(j) > rounding * std::abs(summary.mean(j));
      centres_.push_back(summary.mean(j));
      variances_.push_back(varies ? std::pow(summary.deviation(j), 2) : 0);
    }
  }
}

profile_scales evidence::scales(const emphasis& parts) const {
  std::vector<double> squares(profile_width());
  const auto spread_over = [&](std::size_t first, std::size_t count, double variance) {
    const auto run = std::span(variances_).subspan(first, count);
    const double factor = variance * inverse(std::reduce(run.begin(), run.end()));
    for (std::size_t j = first; j < first + count; ++j)
      squares[j] += variances_[j] > 0 ? factor : 0;
  };
  const std::size_t dimensions = embedding_.columns;
  spread_over(0, dimensions, parts.embedding);
  for (std::size_t j = 0; j < dimensions; ++j) spread_over(j, 1, parts.even_embedding / dimensions);
  const std::size_t half = surroundings_.columns() / 2;
  for (const std::size_t first : {dimensions, dimensions + half}) {
    spread_over(first, 1, parts.surroundings * degree_variance);
    spread_over(first + 1, half - 1, parts.surroundings);
  }
  const double total = std::inner_product(squares.begin(), squares.end(), variances_.begin(), 0.0);
  const std::size_t first = parts.embedding + parts.even_embedding > 0 ? 0 : dimensions;
  const std::size_t end = parts.surroundings > 0 ? squares.size() : dimensions;
  std::vector<float> factors;
  for (std::size_t j = first; j < end; ++j)
    factors.push_back(std::sqrt(squares[j] * inverse(total)));
  return {first, std::move(factors)};
}

ops::matrix evidence::profiles(vertex_span vertices, const profile_scales& scales) const {
  ops::matrix rows(vertices.size(), scales.factors.size());
  const std::size_t embedded = scales.first == 0 ? embedding_.columns : 0;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    float* rest = std::copy_n(embedding_.row(vertices[i]), embedded, rows.row(i));
    std::copy_n(surroundings_.row(vertices[i]), rows.columns() - embedded, rest);
  }
  ops::standardise(rows, &centres_[scales.first], scales.factors.data(), rows);
  return rows;
}

}  // namespace amil::answers::labels
