// Has the library match the ids of the files, and puts its errors in the words of the command.
#pragma once

#include <amil/numbering.hpp>

#include <deque>

#include "adapters/files/graph/edge_columns.hpp"
#include "adapters/files/graph/vertex_source.hpp"

namespace amil::files {

amil::numbering match_ids(std::deque<edge_columns>& sources, std::deque<vertex_source>& vertices,
                          const dataset_request& request, const amil_communicator* communicator);

}  // namespace amil::files
