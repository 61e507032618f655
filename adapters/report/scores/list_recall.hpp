// Whether held-out edges come near the top of a vertex's list. Beating a random pair, which is all
// that the AUC asks, is far easier.
#pragma once

#include "adapters/report/scores/links.hpp"

namespace amil::report {

// The share of a vertex's held-out edges among its first `top`, as a mean over a sample of the
// vertices that have some. A list holds no present neighbour, and only the types that its vertex's
// type links to. Of a two-sided graph, only the sources get one.
struct list_recall {
  double embedding = 0;   // By inner product.
  double popularity = 0;  // By degree.
};

list_recall recall_of_lists(ops::const_view embedding, const link_split& split, std::size_t top,
                            std::uint64_t seed);

}  // namespace amil::report
