// How many clusters an embedding has.
#pragma once

#include "plugin/answers/subject.hpp"

namespace amil::answers {

// The points are standardised, and there is at least one.
std::size_t cluster_count(const subject& about, ops::const_view points);

}  // namespace amil::answers
