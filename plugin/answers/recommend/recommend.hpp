// Each vertex's likeliest missing links: candidates by cheap signals, then a learned ranker.
#pragma once

#include <amil/c/recommend.h>

#include <memory>

#include "plugin/answers/recommend/ranker.hpp"
#include "plugin/answers/subject.hpp"

namespace amil::answers::recommender {

// Fills the request's lists. Returns the ranker: the model's own, or else one trained for it.
std::shared_ptr<const ranker> recommend(const subject& about, const amil_recommendation& request);

}  // namespace amil::answers::recommender
