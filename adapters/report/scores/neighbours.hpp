// Exact nearest rows, by the two measures that the commands use.
#pragma once

#include "ops/dense/matrix.hpp"
#include "ops/dense/nearest.hpp"

namespace amil::report {

// Ranks rows by the cosine between them. A zero row has cosine 0 with every other.
class cosine_search {
 public:
  explicit cosine_search(ops::const_view embedding);

  // For each of `count` rows from `first` on, its `k` nearest other rows; k < the number of rows.
  ops::buffer<ops::match> nearest(std::size_t first, std::size_t count, std::size_t k) const;

 private:
  ops::matrix directions_;
};

// For each row its `k` nearest other rows, with the squared Euclidean distance as the score.
ops::buffer<ops::match> nearest_by_distance(ops::const_view points, std::size_t k);

}  // namespace amil::report
