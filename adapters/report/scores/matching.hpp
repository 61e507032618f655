// The assignment problem, by the Hungarian method in O(size³).
#pragma once

#include <cstdint>
#include <vector>

namespace amil::report {

using count_table = std::vector<std::vector<std::int64_t>>;

// The largest sum of cells of a square table that takes one from each row and each column.
std::int64_t heaviest_matching(const count_table& weights);

}  // namespace amil::report
