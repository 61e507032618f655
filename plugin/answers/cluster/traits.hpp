// The words and values that set each cluster apart.
#pragma once

#include <string>
#include <vector>

#include "ops/points/points.hpp"
#include "plugin/answers/subject.hpp"

namespace amil::answers {

// A list for each cluster, the most telling first. Only a table's attributes have names.
std::vector<std::vector<std::string>> traits_of(const subject& about, const ops::grouping& members);

}  // namespace amil::answers
