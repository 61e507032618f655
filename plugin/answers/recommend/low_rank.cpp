#include "plugin/answers/recommend/low_rank.hpp"

#include <cmath>
#include <vector>

#include "ops/dense/dense.hpp"
#include "ops/dense/factorise.hpp"
#include "ops/dense/rows.hpp"
#include "ops/runtime/random.hpp"
#include "ops/sparse/sparse.hpp"

namespace amil::answers::recommender {
namespace {

// V Σ⁻¹, where XᵀX = V Σ² Vᵀ: it turns X into its left singular vectors.
ops::matrix to_singular_vectors(ops::const_view x) {
  ops::matrix gram(x.columns, x.columns);
  ops::multiply(ops::transposed(x), x, gram);
  ops::eigenpairs pairs = ops::symmetric_eigenpairs(gram);
  constexpr double rounding = 1e-6;
  std::vector<float> factors;
  for (const double value : pairs.values) {
    factors.push_back(value > rounding * pairs.values[0] ? 1 / std::sqrt(value) : 0);
  }
  ops::scale_columns(factors.data(), pairs.vectors);
  return std::move(pairs.vectors);
}

}  // namespace

ops::matrix singular_vectors(const subject& about, const ops::csr& adjacency, std::size_t count) {
  constexpr std::size_t hops = 8;
  stage progress(about, "Factorising the graph", hops);
  ops::matrix basis(adjacency.rows(), count);
  ops::matrix product(adjacency.rows(), count);
  // Not the run's seed: a saved ranker must give the same lists again.
  ops::random_stream(0, "singular vectors").fill_signs(basis);
  for (std::size_t hop = 0; hop < hops; ++hop) {
    ops::multiply_rows(ops::sparse_rows{&adjacency, nullptr, 0, adjacency.rows()}, basis, product);
    ops::multiply(product, to_singular_vectors(product), basis);
    progress.advance();
  }
  return basis;
}

}  // namespace amil::answers::recommender
