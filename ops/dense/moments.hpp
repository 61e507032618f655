// The mean and the covariance of rows that are shared out over ranks. They take one pass over the
// rows, and give those of any affine image of the rows without another.
#pragma once

#include <functional>

#include "ops/dense/affine_map.hpp"
#include "ops/ranks/ranks.hpp"

namespace amil::ops {

// Fills a block with the rows from `first` on. Runs on several threads.
using row_reader = std::function<void(std::size_t first, view block)>;

struct moments {
  std::size_t columns() const { return mean.columns(); }

  moments column_range(std::size_t first, std::size_t count) const;
  moments after(const affine_map& map) const;
  // Of both sets of rows.
  moments with(const moments& others) const;
  // Of so many of the rows, where all the others are zero.
  moments among(double non_zero_rows) const;

  double rows = 0;
  matrix mean;
  matrix covariance;
};

// Rows of zeros stand for missing data, and are left out. Every rank gets the same result.
moments moments_of(std::size_t rows, std::size_t columns, const row_reader& read,
                   const ranks& team);
moments moments_of(const any_rows& x, const ranks& team);

// xᵀ · x of this rank's rows.
matrix gram_of(std::size_t rows, std::size_t columns, const row_reader& read);

// The least-squares map from the first columns to the others.
affine_map regression(const moments& joint, std::size_t inputs);

}  // namespace amil::ops
