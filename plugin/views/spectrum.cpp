#include "plugin/views/spectrum.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ops/dense/factorise.hpp"
#include "ops/dense/principal_axes.hpp"
#include "ops/dense/rows.hpp"
#include "plugin/views/recipe.hpp"

namespace amil::views {
namespace {

constexpr std::size_t highest_degree = 4;
// Within a round. With more, the weakest signals would drown in the rounding of the strongest.
constexpr double largest_growth = 100;
constexpr double margin = 0.1;  // Ritz values lag behind the eigenvalues that they approach.
constexpr double smoothing_power = 4;
constexpr double settled_gain = 0.01;
constexpr double wide_gap = 0.25;  // Signals that are still rising out of the bulk leave none such.

}  // namespace

spectrum::spectrum(const ops::graph& g, ops::propagation& s, std::span<const std::uint32_t> sample)
    : team_(g.ranks()) {
  const std::vector<float> returns = s.two_hop_returns(sample);
  std::array<double, 3> sums{};
  for (std::size_t i = 0; i < sample.size(); ++i) {
    if (g.degree(sample[i]) == 0) continue;
    const double own = s.diagonal(sample[i]);
    sums = {sums[0] + 1, sums[1] + own, sums[2] + std::max(returns[i] - own * own, 0.0)};
  }
  team_.sum(std::span<double>(sums));
  const double middle = sums[1] / std::max(sums[0], 1.0);
  const double radius = std::max(2 * std::sqrt(sums[2] / std::max(sums[0], 1.0)), 1e-3);
  bulk_edge_ = middle + radius;
  low_ = middle - radius;
  high_ = middle + radius / 2;
  top_ = std::max(s.typical_row_sum(), high_ * (1 + margin));
}

std::vector<float> spectrum::filter_roots(std::size_t most) const {
  const double middle = (high_ + low_) / 2;
  const double radius = (high_ - low_) / 2;
  const double growth_per_hop = std::acosh(std::max((top_ - middle) / radius, 1 + margin));
  const auto degree =
      std::clamp<std::size_t>(static_cast<std::size_t>(std::acosh(largest_growth) / growth_per_hop),
                              1, std::min(most, highest_degree));
  std::vector<float> roots;
  for (std::size_t i = 0; i < degree; ++i) {
    const double angle =
        std::numbers::pi * static_cast<double>(2 * i + 1) / static_cast<double>(2 * degree);
    roots.push_back(static_cast<float>(middle + radius * std::cos(angle)));
  }
  return roots;
}

void spectrum::learn(const ops::matrix& before, const ops::matrix& after, float root) {
  const std::size_t k = before.columns();
  ops::matrix hopped(after);
  ops::blend(root, before, 1 / gain_for(root), hopped);
  const ops::matrix basis = ops::inverse_cholesky(ops::mean_product(before, before, team_));
  const ops::matrix half = ops::product(ops::mean_product(before, hopped, team_), basis);
  ops::matrix quotients = ops::product(ops::transposed(basis), half);
  ops::multiply(ops::transposed(half), basis, quotients, {.into = ops::store::add});
  ops::scale(0.5F, quotients);
  ops::eigenpairs ritz = ops::symmetric_eigenpairs(quotients);
  ops::adopt_first_ranks(ritz, team_);
  for (double& value : ritz.values) value = std::clamp(value, -1.0, 1.0);

  low_ = std::min(low_, std::max((1 + margin) * ritz.values.back(), -top_));
  high_ = std::max(high_, (1 - margin) * ritz.values[k * 3 / 4]);
  top_ = std::max({top_, ritz.values[0], high_ * (1 + margin)});

  // The first signal follows the degrees, and says nothing of groups.
  const double second = std::max(ritz.values[std::min<std::size_t>(1, k - 1)], 1e-6);
  std::vector<float> weights(k);
  double energy = 0;
  for (std::size_t j = 1; j < k; ++j) {
    const double value = std::max(ritz.values[j], 0.0);
    energy += std::pow(value, smoothing_power);
    // The last hop has already weighed each signal by its distance from the root.
    const double distance = std::max(value - root, margin * second);
    weights[j] = static_cast<float>(std::pow(value / second, smoothing_power) * second / distance);
  }
  signals_ = ops::product(basis, ritz.vectors);
  ops::scale_columns(weights.data(), signals_);
  const std::size_t leading = std::min(fitting::leading_axes, k - 1);
  const auto is_clear = [&](double value) { return value > (1 + margin) * bulk_edge_; };
  const auto first_in_bulk = std::ranges::find_if_not(ritz.values, is_clear);
  const bool has_gap = first_in_bulk != ritz.values.end() &&
                       first_in_bulk > ritz.values.begin() + leading &&
                       first_in_bulk[0] < (1 - wide_gap) * first_in_bulk[-1];
  settled_ = has_gap ||
             (is_clear(ritz.values[leading]) && std::abs(energy - energy_) < settled_gain * energy);
  energy_ = energy;
}

}  // namespace amil::views
