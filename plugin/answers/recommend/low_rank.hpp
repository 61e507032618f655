// The leading singular vectors of the adjacency matrix A, by subspace iteration. With them as the
// columns of Q, A Q Qᵀ is the truncated SVD that recommenders use (Cremonesi et al., 2010).
#pragma once

#include "ops/dense/matrix.hpp"
#include "ops/sparse/csr.hpp"
#include "plugin/answers/subject.hpp"

namespace amil::answers::recommender {

// By falling singular value, and zero past the matrix's rank.
ops::matrix singular_vectors(const subject& about, const ops::csr& adjacency, std::size_t count);

}  // namespace amil::answers::recommender
