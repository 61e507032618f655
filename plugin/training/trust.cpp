#include "plugin/training/trust.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "ops/column_summary.hpp"

namespace amil::training {
namespace {

constexpr std::size_t leading_axes = 8;
// Neighbours that know a tenth of what the attributes do add nothing, and six tenths is plenty.
constexpr double useless_ratio = 0.1;
constexpr double ample_ratio = 0.6;

ops::column_summary summarise_all_ranks(ops::const_view x, const ops::ranks& team) {
  ops::column_summary summary(x.columns);
  summary.add(x);
  summary.add_other_ranks(team);
  return summary;
}

// Most axes hold only noise, so the median one shows how much. Axes beyond the rank hold nothing.
double noise_floor(std::vector<double> variances) {
  const double least = 1e-6 * std::ranges::max(variances);
  std::erase_if(variances, [&](double variance) { return variance < least; });
  std::ranges::sort(variances);
  return (variances[variances.size() / 2] + variances[(variances.size() - 1) / 2]) / 2;
}

}  // namespace

trust_estimate estimate_trust(ops::const_view own, ops::const_view neighbours,
                              const ops::ranks& team) {
  const std::size_t axes = std::clamp<std::size_t>(own.columns / 2, 1, leading_axes);
  const ops::column_summary x = summarise_all_ranks(own, team);
  const ops::column_summary y = summarise_all_ranks(neighbours.column_range(0, axes), team);
  if (x.rows() < 2) return {};

  std::vector<double> covariances(axes);
  for (std::size_t i = 0; i < own.rows; ++i) {
    for (std::size_t j = 0; j < axes; ++j) {
      covariances[j] += (own(i, j) - x.mean(j)) * neighbours(i, j) / x.rows();
    }
  }
  team.sum(std::span(covariances));
  std::vector<double> variances(own.columns);
  for (std::size_t j = 0; j < own.columns; ++j) variances[j] = std::pow(x.deviation(j), 2);
  const double floor = noise_floor(variances);

  const auto mean_square = [&](double value) {
    return std::pow(std::max(value, 0.0), 2) / static_cast<double>(axes);
  };
  const double two_standard_errors = 2 / std::sqrt(x.rows());
  double reliability = 1e-3;  // Keeps the ratio finite where the attributes are pure noise.
  double evidence = 0;
  for (std::size_t j = 0; j < axes; ++j) {
    if (x.deviation(j) == 0) continue;
    reliability += mean_square(1 - floor / variances[j]);
    if (y.deviation(j) == 0) continue;
    evidence +=
        mean_square(covariances[j] / (x.deviation(j) * y.deviation(j)) - two_standard_errors);
  }
  const double trust = (evidence / reliability - useless_ratio) / (ample_ratio - useless_ratio);
  return {std::clamp(trust, 0.0, 1.0), std::sqrt(reliability)};
}

}  // namespace amil::training
