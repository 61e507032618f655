#include "plugin/views/agreement.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/sparse/sparse.hpp"
#include "plugin/views/recipe.hpp"
#include "plugin/views/sample.hpp"

namespace amil::views {
namespace {

double positive_square(double value) { return value > 0 ? value * value : 0; }

}  // namespace

agreement_meter::agreement_meter(const job& work, const ops::row_store& p, std::size_t columns)
    : graph_(work.graph),
      rows_(spread_sample(graph_.vertices, axes_sample_size, work.options.seed)),
      axes_(std::clamp<std::size_t>(columns / 2, 1, fitting::leading_axes)) {
  std::erase_if(rows_, [&](std::uint32_t row) { return graph_.degree(row) == 0; });
  own_ = p.gathered(rows_, columns);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (!ops::any_rows(own_).is_zero_row(i)) rows_[kept++] = rows_[i];
  }
  if (kept < rows_.size()) {
    rows_.resize(kept);
    own_ = p.gathered(rows_, columns);
  }
  summary_ = summarise(own_.column_range(0, axes_));
}

// If a share h of the signal survives an edge, neighbours correlate by r h, and two neighbours of
// one vertex by r h².
double agreement_meter::reliability_by_walks(const ops::row_store& p) const {
  const ops::csr chosen = some_neighbours(graph_, rows_);
  const ops::matrix neighbours = ops::fetch_rows(graph_.vertices, p, chosen.indices, axes_);
  std::vector<double> one_step(axes_);
  std::vector<double> two_steps(axes_);
  ops::parallel_for(axes_, [&](std::size_t j) {
    std::tie(one_step[j], two_steps[j]) = walk_correlations(chosen, neighbours, j);
  });
  double walkers = 0;
  for (std::size_t i = 0; i < chosen.rows(); ++i) walkers += chosen.row(i).size() > 1 ? 1 : 0;
  const double terms = std::max(graph_.ranks().total(walkers) * static_cast<double>(axes_), 1.0);
  const auto mean = [&](std::span<double> by_axis) {
    return graph_.ranks().total(std::reduce(by_axis.begin(), by_axis.end())) / terms;
  };
  const double chance = 1 / std::sqrt(terms);
  const double explained = positive_square(mean(one_step) - chance);
  return std::min(1.0, explained / (std::max(mean(two_steps), 0.0) + chance));
}

double agreement_meter::evidence(ops::matrix others, std::vector<float> returns) const {
  if (summary_.rows() < 2) return 0;
  for (float& weight : returns) weight = -weight;
  ops::add_scaled_rows(returns.data(), own_, others);
  // Where no neighbour has attributes only rounding is left, which must not be scaled up.
  constexpr float rounding = 0.005F;
  ops::rescale_rows(others, [](float length) { return length > rounding ? 1 / length : 0; });
  const ops::column_summary theirs = summarise(others.column_range(0, axes_));

  std::vector<double> covariances(axes_);
  for (std::size_t j = 0; j < axes_; ++j) {
    const double mean = summary_.mean(j);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      covariances[j] += (own_(i, j) - mean) * others(i, j) / summary_.rows();
    }
  }
  graph_.ranks().sum(std::span(covariances));
  const double chance = fitting::standard_errors / std::sqrt(summary_.rows());
  double squares = 0;
  for (std::size_t j = 0; j < axes_; ++j) {
    const double deviations = summary_.deviation(j) * theirs.deviation(j);
    if (deviations > 0) squares += positive_square(covariances[j] / deviations - chance);
  }
  return squares / static_cast<double>(axes_);
}

ops::column_summary agreement_meter::summarise(ops::const_view x) const {
  ops::column_summary summary(x.columns);
  constexpr std::size_t rows_in_cache = 32;
  for (std::size_t i = 0; i < x.rows; i += rows_in_cache) {
    summary.add(x.row_range(i, std::min(rows_in_cache, x.rows - i)));
  }
  summary.add_other_ranks(graph_.ranks());
  return summary;
}

// On one axis, summed over the vertices with two neighbours or more.
std::pair<double, double> agreement_meter::walk_correlations(const ops::csr& chosen,
                                                             const ops::matrix& neighbours,
                                                             std::size_t axis) const {
  const double variance = positive_square(summary_.deviation(axis));
  if (variance == 0) return {0, 0};
  const double mean = summary_.mean(axis);
  double one_step = 0;
  double two_steps = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const auto count = static_cast<double>(chosen.row(i).size());
    if (count < 2) continue;
    double sum = 0;
    double squares = 0;
    for (std::size_t e = chosen.offsets[i]; e < chosen.offsets[i + 1]; ++e) {
      const double value = neighbours(e, axis) - mean;
      sum += value;
      squares += value * value;
    }
    one_step += (own_(i, axis) - mean) * sum / count;
    two_steps += (sum * sum - squares) / (count * (count - 1));
  }
  return {one_step / variance, two_steps / variance};
}

}  // namespace amil::views
