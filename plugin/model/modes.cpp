#include "plugin/model/modes.hpp"

#include <algorithm>

#include "ops/nearest.hpp"
#include "ops/rows.hpp"

namespace amil::nn {

ops::matrix nearest_modes(ops::const_view z, ops::const_view pool) {
  // Few enough to lie within one of some tens of clusters.
  const std::size_t k = std::min(pool.rows, std::max<std::size_t>(3, pool.rows / 40));
  std::vector<std::uint32_t> pool_rows;
  std::vector<std::uint32_t> mode_rows;
  for (const ops::match& found : ops::nearest(z, pool, k)) {
    mode_rows.push_back(static_cast<std::uint32_t>(pool_rows.size() / k));
    pool_rows.push_back(found.row);
  }
  ops::matrix modes = ops::matrix::zeros(z.rows, z.columns);
  ops::add_rows(pool, pool_rows, modes, mode_rows);
  return modes;
}

}  // namespace amil::nn
