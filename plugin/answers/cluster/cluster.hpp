// Communities: k-means on the embedding, with a number that the host gives or the data suggests.
#pragma once

#include <amil/c/cluster.h>

#include "plugin/answers/subject.hpp"

namespace amil::answers {

// Fills the request's array, describes each cluster if asked, and returns their number.
std::size_t find_clusters(const subject& about, const amil_clustering& request);

}  // namespace amil::answers
