// Trains a ranker on the graph's own hidden edges, and measures it on others.
//
// The subject's embedding has seen every edge, and would give the hidden ones away. So the graph
// that is left is embedded anew, and nothing that a lesson or a test reads has seen its answer.
#pragma once

#include <vector>

#include "plugin/answers/recommend/candidates.hpp"
#include "plugin/answers/recommend/ranker.hpp"

namespace amil::answers::recommender {

// The request shapes only the test, which takes vertices of the types that are `asked`.
ranker learn_ranker(const subject& about, const list_request& wanted,
                    const std::vector<bool>& asked);

}  // namespace amil::answers::recommender
