// Fits the ranker to lists of candidates, some of which are hidden links.
#pragma once

#include <vector>

#include "plugin/answers/recommend/ranker.hpp"
#include "plugin/answers/subject.hpp"

namespace amil::answers::recommender {

// One vertex's candidates.
struct lesson {
  ops::matrix signals;
  // The share of the vertex's hidden links that each one is. So every vertex weighs the same, as it
  // does in the recall.
  std::vector<float> shares;
};

// Minimises the cross entropy of `to_chances` against the shares.
ranker fit_ranker(const subject& about, std::vector<lesson> lessons);

}  // namespace amil::answers::recommender
