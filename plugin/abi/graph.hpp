// The table's functions for graphs, ids and types.
#pragma once

#include <amil/c/ids.h>

#include <cstdint>

namespace amil::abi {

amil_status graph_create(const amil_arcs* arcs, const amil_options* options, amil_graph** graph,
                         amil_error* error);
amil_status graph_summary(const amil_graph* graph, amil_graph_summary* summary, amil_error* error);
amil_status numbering_create(const amil_graph_input* input, const amil_options* options,
                             amil_numbering** numbering, amil_error* error);
amil_status numbering_arcs(const amil_numbering* numbering, amil_arcs* arcs, amil_error* error);
amil_status numbering_match(const amil_numbering* numbering, std::size_t vertex_list,
                            amil_match* match, amil_error* error);
const amil_names* graph_names(const amil_graph* graph);
amil_status names_summary(const amil_names* names, amil_names_summary* summary, amil_error* error);
amil_status names_find(const amil_names* names, const char* name, std::uint32_t* vertex,
                       amil_error* error);
amil_status names_find_all(const amil_names* names, const amil_column* wanted,
                           std::uint32_t* vertices, amil_error* error);
amil_status names_find_type(const amil_names* names, const char* name, std::uint32_t* type,
                            amil_error* error);

}  // namespace amil::abi
