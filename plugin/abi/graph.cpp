#include "plugin/abi/graph.hpp"

#include <optional>

#include "plugin/abi/boundary.hpp"
#include "plugin/abi/threads.hpp"
#include "plugin/input/ids/host_list.hpp"
#include "plugin/input/ids/numbering.hpp"
#include "plugin/input/input_checks.hpp"

namespace amil::abi {

amil_status graph_create(const amil_arcs* arcs, const amil_options* options, amil_graph** graph,
                         amil_error* error) {
  return create(graph, error, [&] {
    const amil_arcs given = read_struct(arcs, "arcs");
    if (given.names != nullptr && given.names->count != given.vertices) {
      throw failure(AMIL_INVALID_INPUT, "The arcs have {} vertices, but names for {}.",
                    given.vertices, given.names->count);
    }
    std::optional<amil_graph> made;
    on_threads(options, [&] { made = amil_graph{input::checked_graph(given)}; });
    if (given.names != nullptr) made->names = *given.names;
    return std::move(*made);
  });
}

amil_status graph_summary(const amil_graph* graph, amil_graph_summary* summary, amil_error* error) {
  return guarded(error, [&] {
    const ops::graph& g = required(graph, "graph");
    write_struct({0, g.vertices.total(), g.edges, g.loops, g.duplicates, g.isolated}, summary,
                 "summary");
  });
}

amil_status numbering_create(const amil_graph_input* input, const amil_options* options,
                             amil_numbering** numbering, amil_error* error) {
  return create(numbering, error, [&] {
    const amil_graph_input given = read_struct(input, "input");
    const auto report = [&](const amil_id_fault& fault) {
      if (given.fault != nullptr) write_struct(fault, given.fault, "input->fault");
    };
    report({0, AMIL_NO_REMEDY, nullptr, nullptr, -1, {}});
    amil_numbering made;
    try {
      on_threads(options, [&] { made = input::number_vertices(given); });
    } catch (const input::id_failure& cause) {
      report(cause.parts);
      throw;
    }
    return made;
  });
}

amil_status numbering_arcs(const amil_numbering* numbering, amil_arcs* arcs, amil_error* error) {
  return guarded(error,
                 [&] { write_struct(required(numbering, "numbering").arcs(), arcs, "arcs"); });
}

amil_status numbering_match(const amil_numbering* numbering, std::size_t vertex_list,
                            amil_match* match, amil_error* error) {
  return guarded(error, [&] {
    write_struct(required(numbering, "numbering").match(vertex_list), match, "match");
  });
}

const amil_names* graph_names(const amil_graph* graph) {
  return graph != nullptr ? &graph->names : nullptr;
}

amil_status names_summary(const amil_names* names, amil_names_summary* summary, amil_error* error) {
  return guarded(error, [&] {
    const amil_names& all = required(names, "names");
    const auto* offsets = all.ids ? all.ids->offsets.data() : nullptr;
    write_struct(
        {0, all.count, all.ids ? all.ids->bytes.data() : nullptr,
         reinterpret_cast<const std::int64_t*>(offsets), all.first_id, all.c_type_names.size(),
         all.c_type_names.data(), all.types.data(), all.two_sided},
        summary, "summary");
  });
}

amil_status names_find(const amil_names* names, const char* name, std::uint32_t* vertex,
                       amil_error* error) {
  return guarded(error, [&] {
    ops::run_on_threads(1, [&] {
      required(vertex, "vertex") = required(names, "names").find(&required(name, "name"));
    });
  });
}

amil_status names_find_all(const amil_names* names, const amil_column* wanted,
                           std::uint32_t* vertices, amil_error* error) {
  return guarded(error, [&] {
    ops::run_on_threads(1, [&] {
      const input::column_view column(wanted, "wanted");
      if (column.rows() == 0) return;
      required(names, "names").find_all(column, {&required(vertices, "vertices"), column.rows()});
    });
  });
}

amil_status names_find_type(const amil_names* names, const char* name, std::uint32_t* type,
                            amil_error* error) {
  return guarded(error, [&] {
    required(type, "type") = required(names, "names").find_type(&required(name, "name"));
  });
}

}  // namespace amil::abi
