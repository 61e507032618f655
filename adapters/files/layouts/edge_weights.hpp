// Chooses the column of an edge list that weighs its edges, and refuses signs that it would ignore.
#pragma once

#include "adapters/files/dataset.hpp"
#include "adapters/files/layouts/edge_names.hpp"

namespace amil::files {

std::optional<std::size_t> choose_weight(const table& edges, const dataset_request& request,
                                         const column_pair& ends, dataset_summary& summary);

char weight_decimal_mark(const table& edges, std::size_t column);

// `column` is neither an end nor the weight. A foe must not be linked as a friend is, unless the
// user chose the weights. Every rank calls it.
void check_signs(const table& edges, std::size_t column, const dataset_request& request,
                 dataset_summary& summary);

}  // namespace amil::files
