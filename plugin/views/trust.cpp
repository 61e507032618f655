#include "plugin/views/trust.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <vector>

#include "ops/dense/column_summary.hpp"
#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/sparse/sparse.hpp"
#include "plugin/views/sample.hpp"

namespace amil::training {
namespace {

constexpr std::size_t leading_axes = 8;

double positive_square(double value) { return value > 0 ? value * value : 0; }

// Sampled vertices that have both attributes and neighbours.
class witnesses {
 public:
  witnesses(const ops::graph& g, const ops::row_store& p, std::size_t columns, std::uint64_t seed)
      : graph_(g),
        rows_(spread_sample(g.vertices, statistics_size, seed)),
        axes_(std::clamp<std::size_t>(columns / 2, 1, leading_axes)) {
    std::erase_if(rows_, [&](std::uint32_t row) { return g.degree(row) == 0; });
    own_ = p.gathered(rows_, columns);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      if (!ops::any_rows(own_).is_zero_row(i)) rows_[kept++] = rows_[i];
    }
    if (kept < rows_.size()) {
      rows_.resize(kept);
      own_ = p.gathered(rows_, columns);
    }
    summary_ = summarise(own_);
  }

  bool too_few() const { return summary_.rows() < 2 || !summary_.any_varies(); }

  // Most axes hold only noise, so the median one shows how much of a leading axis is noise too.
  double reliability_by_spectrum(std::size_t attributes) const {
    std::vector<double> variances(own_.columns());
    for (std::size_t j = 0; j < variances.size(); ++j) variances[j] = variance(j);
    const double least = 1e-6 * std::ranges::max(variances);  // Axes beyond the rank hold nothing.
    std::erase_if(variances, [&](double each) { return each < least; });
    std::ranges::sort(variances);
    const double noise =
        (variances[variances.size() / 2] + variances[(variances.size() - 1) / 2]) / 2;
    // Noise alone spreads a sample's variances, up to Marchenko and Pastur's edge. Past the edge,
    // this is the square of the share that is signal.
    const double aspect = static_cast<double>(variances.size()) /
                          std::max(summary_.rows(), static_cast<double>(attributes));
    double squares = 0;
    for (std::size_t j = 0; j < axes_; ++j) {
      const double ratio = variance(j) / noise;
      if (ratio <= positive_square(1 + std::sqrt(aspect))) continue;
      squares += (positive_square(ratio - 1 - aspect) - 4 * aspect) / (ratio * ratio);
    }
    return std::sqrt(squares / static_cast<double>(axes_));
  }

  // If a share h of the signal survives an edge, neighbours correlate by r h, and two neighbours of
  // one vertex by r h². That gives r even for a narrow or whitened table, which shows no noise.
  double reliability_by_walks(const ops::row_store& p) const {
    const ops::csr chosen = some_neighbours();
    const ops::matrix neighbours = ops::fetch_rows(graph_.vertices, p, chosen.indices, axes_);
    std::vector<double> one_step(axes_);
    std::vector<double> two_steps(axes_);
    ops::parallel_for(axes_, [&](std::size_t j) {
      std::tie(one_step[j], two_steps[j]) = walk_correlations(chosen, neighbours, j);
    });
    double walkers = 0;
    for (std::size_t i = 0; i < chosen.rows(); ++i) walkers += chosen.row(i).size() > 1 ? 1 : 0;
    const auto mean = [&, terms = graph_.ranks().total(walkers) *
                                  static_cast<double>(axes_)](std::span<double> sums_by_axis) {
      const double sum =
          graph_.ranks().total(std::reduce(sums_by_axis.begin(), sums_by_axis.end()));
      return sum / std::max(terms, 1.0);
    };
    const double explained = positive_square(mean(one_step));
    return std::min(1.0, explained / (std::max(mean(two_steps), 0.0) + 1e-3));
  }

  // The mean squared correlation with the neighbours' sum, less what chance could explain.
  double evidence(const ops::propagation& s, const ops::row_store& hopped) const {
    ops::matrix others = hopped.gathered(rows_, own_.columns());
    std::vector<float> minus_own_share;
    for (const std::uint32_t row : rows_) minus_own_share.push_back(-s.diagonal(row));
    ops::add_scaled_rows(minus_own_share.data(), own_, others);
    ops::normalise_rows(others);
    const ops::column_summary theirs = summarise(others.column_range(0, axes_));

    const double two_standard_errors = 2 / std::sqrt(summary_.rows());
    double squares = 0;
    for (std::size_t j = 0; j < axes_; ++j) {
      const double mean = summary_.mean(j);
      double covariance = 0;
      for (std::size_t i = 0; i < rows_.size(); ++i) {
        covariance += (own_(i, j) - mean) * others(i, j);
      }
      covariance = graph_.ranks().total(covariance) / summary_.rows();
      const double deviations = summary_.deviation(j) * theirs.deviation(j);
      if (deviations > 0) squares += positive_square(covariance / deviations - two_standard_errors);
    }
    return squares / static_cast<double>(axes_);
  }

 private:
  double variance(std::size_t axis) const { return positive_square(summary_.deviation(axis)); }

  ops::column_summary summarise(ops::const_view x) const {
    ops::column_summary summary(x.columns);
    for (std::size_t i = 0; i < x.rows; i += 32) {
      summary.add(x.row_range(i, std::min<std::size_t>(32, x.rows - i)));
    }
    summary.add_other_ranks(graph_.ranks());
    return summary;
  }

  // On one axis, summed over the vertices with two neighbours or more.
  std::pair<double, double> walk_correlations(const ops::csr& chosen, const ops::matrix& neighbours,
                                              std::size_t axis) const {
    if (variance(axis) == 0) return {0, 0};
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
    return {one_step / variance(axis), two_steps / variance(axis)};
  }

  // Up to 16 of each, evenly spaced.
  ops::csr some_neighbours() const {
    ops::csr chosen;
    for (const std::uint32_t row : rows_) {
      const auto all = graph_.neighbours.row(row);
      const std::size_t count = std::min<std::size_t>(all.size(), 16);
      for (std::size_t i = 0; i < count; ++i) chosen.indices.push_back(all[i * all.size() / count]);
      chosen.offsets.push_back(chosen.indices.size());
    }
    return chosen;
  }

  const ops::graph& graph_;
  std::vector<std::uint32_t> rows_;
  std::size_t axes_;
  ops::matrix own_;
  ops::column_summary summary_;
};

}  // namespace

trust_estimate estimate_trust(const ops::graph& g, const ops::propagation& s,
                              const ops::row_store& p, const ops::row_store& hopped,
                              std::size_t attributes, std::uint64_t seed) {
  const witnesses sample(g, p, hopped.columns(), seed);
  if (sample.too_few()) return {};
  // Both estimates err on the low side. The floor keeps the ratio finite for pure noise.
  const double r =
      std::max({sample.reliability_by_spectrum(attributes), sample.reliability_by_walks(p), 0.03});
  // Neighbours that know half of what the attributes do earn full trust. The better the
  // attributes, the more the edges have to prove before they count at all.
  const double trust = 2 * sample.evidence(s, hopped) / (r * r) - 0.3 * r;
  return {std::clamp(trust, 0.0, 1.0), r};
}

}  // namespace amil::training
