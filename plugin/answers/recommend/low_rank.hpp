// The leading singular vectors of the adjacency matrix A, by subspace iteration. With them as the
// columns of Q, A Q Qᵀ is the truncated SVD that recommenders use (Cremonesi et al., 2010).
#pragma once

#include <functional>

#include "ops/dense/matrix.hpp"
#include "ops/sparse/csr.hpp"

namespace amil::answers {

// By falling singular value, and zero past the matrix's rank. Calls `after_hop` after each.
ops::matrix singular_vectors(const ops::csr& adjacency, std::size_t count, std::size_t hops,
                             const std::function<void()>& after_hop);

}  // namespace amil::answers
