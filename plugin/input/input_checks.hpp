// Checks on a host's arrays, made at the door so that no kernel has to.
#pragma once

#include <amil/c/graph.h>

#include <cstdint>
#include <span>
#include <string_view>

#include "ops/graph/graph.hpp"

namespace amil::input {

void check_vertex_limit(std::uint64_t vertices);
// Null is one process.
void check_communicator(const amil_communicator* given);

// Offsets must start at 0, never fall, and end at `entries`.
void check_offsets(std::span<const std::uint64_t> offsets, std::uint64_t entries,
                   std::string_view owner, std::size_t first_vertex);

ops::graph checked_graph(const amil_arcs& given);

}  // namespace amil::input
