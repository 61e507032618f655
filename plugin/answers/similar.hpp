// The nearest vertices by cosine, within a type or among another.
#pragma once

#include <amil/c/similar.h>

#include "plugin/answers/subject.hpp"

namespace amil::answers {

// Fills the search's lists, and returns their recall.
double find_similar(const subject& about, const amil_search& search);

}  // namespace amil::answers
