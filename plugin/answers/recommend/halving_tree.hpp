// Cuts the embedding into cells of about equal size, by halving it along its widest direction again
// and again. Placing a vertex takes one dot product for each level, where k-means' cells
// (ops::cell_index) take one for each cell.
#pragma once

#include <cstdint>
#include <span>

#include "ops/dense/row_store.hpp"

namespace amil::answers::recommender {

// Writes cells[v] for each member v, by the first `dimensions` of its profile. `count` is a power
// of two, and cells with close numbers mostly lie close together.
void place_in_cells(const ops::row_store& profiles, std::size_t dimensions,
                    std::span<const std::uint32_t> members, std::uint32_t first_cell,
                    std::size_t count, std::span<std::uint32_t> cells);

}  // namespace amil::answers::recommender
