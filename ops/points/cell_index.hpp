// Approximate top-k search by cosine, for many queries at once.
//
// An inverted file: k-means cuts the pool into cells, and a query searches only those with the
// nearest centres. Queries that lie close together search much the same cells, so a block of them
// meets each cell in one matrix product, at several times the speed of a scan for each.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "ops/dense/matrix.hpp"
#include "ops/dense/nearest.hpp"

namespace amil::ops {

class cell_index {
 public:
  // Rows have unit length, or none. `advance` hears of each further share of the work.
  cell_index(const_view pool, std::uint64_t seed, const std::function<void(double)>& advance);

  // How many cells a query must search to find that share of the `truth`, its exact matches.
  std::size_t probes_for(double recall, const_view queries, std::span<const match> truth) const;

  // Positions of the queries, such that those in one cell follow each other.
  std::vector<std::uint32_t> by_cell(const_view queries) const;
  // The same for the pool's own rows.
  const std::vector<std::uint32_t>& pool_by_cell() const { return rows_; }

  // As ops::nearest, for a block of queries. It is fastest if they lie close together.
  buffer<match> nearest(const_view queries, std::size_t k, std::size_t probes) const;

 private:
  const_view cell(std::size_t number) const {
    return sorted_.row_range(starts_[number], starts_[number + 1] - starts_[number]);
  }

  matrix centres_;
  matrix sorted_;                    // The pool, cell after cell.
  std::vector<std::size_t> starts_;  // Of the cells.
  std::vector<std::uint32_t> rows_;  // Where each sorted row stands in the pool.
  std::vector<std::uint32_t> cell_of_row_;
};

}  // namespace amil::ops
