#include "plugin/model/shaping.hpp"

#include <algorithm>

#include "ops/nearest.hpp"
#include "ops/rows.hpp"

namespace amil::nn {

double pull_loss(ops::const_view z, ops::const_view targets, float weight, ops::view z_gradient) {
  ops::add(-weight, targets, z_gradient);
  return weight * (static_cast<double>(z.rows) - ops::inner_product(z, targets));
}

void find_modes(ops::const_view z, ops::const_view pool, ops::matrix& modes) {
  const std::size_t k = std::min(pool.rows, std::max<std::size_t>(3, pool.rows / 40));
  const auto matches = ops::nearest(z, pool, k);
  modes = ops::matrix::zeros(z.rows, z.columns);
  for (std::size_t i = 0; i < matches.size(); ++i) {
    ops::add(1, pool.row_range(matches[i].row, 1), modes.row_range(i / k, 1));
  }
  ops::normalise_rows(modes);
}

}  // namespace amil::nn
