// Chooses the two columns of an edge list that are its ends: by flag, by name, or by their values.
#pragma once

#include "adapters/files/dataset.hpp"
#include "adapters/files/layouts/edge_names.hpp"

namespace amil::files {

// Throws where the values leave doubt, or make no plausible graph. Every rank calls it.
column_pair choose_ends(const table& edges, const dataset_request& request,
                        dataset_summary& summary);

}  // namespace amil::files
