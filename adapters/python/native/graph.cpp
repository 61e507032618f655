#include "adapters/python/native/graph.hpp"

#include "adapters/python/native/graph_input.hpp"
#include "adapters/python/native/reading.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/text/unicode.hpp"

namespace amil::python {

attributed_graph::attributed_graph(const py::object& given, const model* trained,
                                   const settings& chosen, monitor& watch) {
  options watched = watch.watching(chosen);
  if (trained != nullptr) watched.start = *trained;
  py::hasattr(given, "graph") ? read_files(given, watched, watch)
                              : number_arrays(given, watched, watch);
}

void attributed_graph::read_files(const py::object& given, const options& chosen, monitor& watch) {
  files::dataset_request request = request_for_files(given);
  const py::gil_scoped_release released;
  if (chosen.start) request.follow(*chosen.start);
  watch.report("Reading");
  ops::run_on_threads(whole_option(chosen, "threads"),
                      [&] { read_ = files::read_dataset(request); });
  watch.report("Building the graph");
  graph_.emplace(read_->arcs(), chosen);
  read_->release_arcs();
  watch.report("Encoding the attributes");
  read_->encode(*graph_, chosen);
  attributes_ = read_->attributes();
  metadata_ = read_->metadata;
  notes_ = read_->summary.notes;
  note_unmatched("the attributes", read_->summary.only_in_edges);
}

void attributed_graph::number_arrays(const py::object& given, const options& chosen,
                                     monitor& watch) {
  const files::dataset_request request = request_of(given.attr("reading"));
  graph_input input(given, request, held_);
  const py::gil_scoped_release released;
  watch.report("Matching ids");
  const numbering numbered = input.number(chosen);
  ops::run_on_threads(whole_option(chosen, "threads"),
                      [&] { attributes_ = input.attributes(numbered); });
  watch.report("Building the graph");
  graph_.emplace(numbered.arcs(), chosen);
  watch.report("Encoding the attributes");
  if (!attributes_.tables.empty()) attributes_ = encode(*graph_, attributes_, chosen);
  metadata_ = request.metadata();
  for (std::size_t list = 0; list < input.vertices().size(); ++list) {
    const auto [count, shown, examples] = numbered.match(list).only_in_edges;
    note_unmatched(input.vertices()[list]->name, {count, {examples, examples + shown}});
  }
  if (graph_->summary().edges == 0) notes_.emplace_back("The graph has no edges.");
}

void attributed_graph::note_unmatched(const std::string& table,
                                      const files::unmatched_ids& only_in_edges) {
  if (only_in_edges.count == 0) return;
  notes_.push_back(
      std::to_string(only_in_edges.count) + " of the edges' ids have no row in " + table +
      ", and become vertices without attributes: " + ops::shown_list(only_in_edges.examples) + ".");
}

py::tuple attributed_graph::embed(const model* trained, const settings& chosen, monitor& watch,
                                  bool forget_vertices) const {
  outcome made = without_gil([&] {
    options watched = watch.watching(chosen);
    watched.forget_vertices = forget_vertices;
    watch.report(trained != nullptr ? "Embedding" : "Preparing");
    return trained != nullptr ? apply(*trained, get(), attributes_, watched)
                              : amil::embed(get(), attributes_, watched);
  });
  py::list losses;
  for (const epoch& each : made.history) losses.append(each.losses);
  const std::size_t width = made.embedding.dimensions();
  return py::make_tuple(trained != nullptr ? made.model : made.model.with_metadata(metadata_),
                        to_array(std::move(made.embedding), width), losses);
}

namespace {

py::tuple counts_in(const attributed_graph& graph) {
  const amil_graph_summary counts = graph.get().summary();
  return py::make_tuple(counts.vertices, counts.edges, counts.isolated);
}

py::tuple types_in(const attributed_graph& graph) {
  const amil_names_summary names = names_of(graph.get()).summary();
  const std::vector<std::string> types(names.type_names, names.type_names + names.type_count);
  return py::make_tuple(
      types,
      to_array(std::vector(names.types, names.types + (types.empty() ? 0 : names.vertices))));
}

std::optional<std::uint64_t> first_id_in(const attributed_graph& graph) {
  const amil_names_summary names = names_of(graph.get()).summary();
  return names.id_offsets == nullptr ? std::optional(names.first_id) : std::nullopt;
}

py::list ids_in(const attributed_graph& graph) {
  const vertex_names names = names_of(graph.get());
  py::list ids(names.size());
  for (std::size_t vertex = 0; vertex < names.size(); ++vertex) ids[vertex] = names.id(vertex);
  return ids;
}

py::object find_all_in(const attributed_graph& graph, const py::object& names) {
  borrowed held;
  const amil_column& column = *held.column(names);
  return to_array(without_gil([&] { return names_of(graph.get()).find_all(column); }));
}

}  // namespace

void bind_graph(py::module_& module) {
  py::enum_<amil_edge_form>(module, "EdgeForm")
      .value("LIST", AMIL_EDGE_LIST)
      .value("ARRAY", AMIL_EDGE_ARRAY)
      .value("MATRIX", AMIL_EDGE_MATRIX);
  py::class_<attributed_graph>(module, "Graph")
      .def(py::init<const py::object&, const model*, const settings&, monitor&>())
      .def("embed", &attributed_graph::embed)
      .def("notes", &attributed_graph::notes)
      .def("counts", counts_in)
      .def("types", types_in)
      .def("first_id", first_id_in)
      .def("ids", ids_in)
      .def("find_all", find_all_in)
      .def("find", [](const attributed_graph& self, const std::string& name) {
        return names_of(self.get()).find(name);
      });
}

}  // namespace amil::python
