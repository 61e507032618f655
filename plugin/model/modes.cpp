#include "plugin/model/modes.hpp"

#include <algorithm>

#include "ops/dense/nearest.hpp"
#include "ops/sparse/sparse.hpp"

namespace amil::nn {

ops::matrix nearest_modes(ops::const_view z, ops::const_view pool) {
  // Few enough to lie within one of some tens of clusters.
  const std::size_t k = std::min(pool.rows, std::max<std::size_t>(3, pool.rows / 40));
  const auto matches = ops::nearest(z, pool, k);
  ops::csr nearest;
  nearest.columns = pool.rows;
  for (const ops::match& found : matches) nearest.indices.push_back(found.row);
  for (std::size_t i = 1; i <= z.rows; ++i) nearest.offsets.push_back(i * k);
  ops::matrix modes(z.rows, z.columns);
  ops::multiply_rows(ops::sparse_rows{&nearest, nullptr, 0, z.rows}, pool, modes);
  return modes;
}

}  // namespace amil::nn
