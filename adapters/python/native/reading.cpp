#include "adapters/python/native/reading.hpp"

#include <optional>

#include "adapters/files/formats/graphml.hpp"
#include "adapters/files/graph/edge_columns.hpp"
#include "adapters/files/graph/edge_table.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::python {
namespace {

// The names and first rows of a table in memory: all that the choice of columns looks at.
class table_head final : public files::table {
 public:
  explicit table_head(files::table_outline outline)
      : table({std::string("the edges"), std::string()}, std::move(outline)) {}
  void scan(std::size_t /*piece*/, const files::row_visitor& /*visit*/) const override {}
};

py::tuple choose_edge_columns(const files::text_row& names, bool has_header,
                              const std::vector<files::text_row>& sample,
                              const py::object& reading) {
  files::table_outline outline{"table", names, has_header};
  outline.sample = sample;
  files::dataset_summary summary;
  const auto chosen =
      files::choose_edge_columns(table_head(std::move(outline)), request_of(reading), summary);
  return py::make_tuple(chosen.source, chosen.target, chosen.weight, summary.notes);
}

py::tuple read_edges(const std::string& path, const py::object& reading) {
  const files::dataset_request request = request_of(reading);
  files::dataset_summary summary;
  std::optional<files::edge_columns> read;
  without_gil([&] {
    ops::run_on_threads(0, [&] {
      const files::input_file file(path, {}, request.text_encoding);
      const auto graphml =
          file.format() == files::file_format::graphml ? files::read_graphml(file).edges : nullptr;
      read.emplace(files::open_edges(file, graphml, request, {}, summary), files::typed_file{path});
    });
  });
  const amil_edges& view = *read->view();
  const auto name = [](const amil_column* end) { return end->name != nullptr ? end->name : ""; };
  py::tuple texts;
  if (const amil_column* words = view.sources->dictionary) {
    const auto* bytes = static_cast<const std::uint8_t*>(words->values);
    texts =
        py::make_tuple(to_array(std::vector(bytes, bytes + words->offsets64[words->rows])),
                       to_array(std::vector(words->offsets64, words->offsets64 + words->rows + 1)));
  }
  files::arc_list& arcs = read->arcs;
  return py::make_tuple(
      py::make_tuple(to_array(std::move(arcs.sources)), to_array(std::move(arcs.targets))),
      std::pair(name(view.sources), name(view.targets)), texts, to_array(std::move(arcs.weights)),
      std::pair(view.matrix_rows, view.matrix_columns),
      std::pair(read->source_type, read->target_type), read->declared_sides(), summary.notes);
}

}  // namespace

files::dataset_request request_of(py::handle reading) {
  auto lists = reading.attr("spelled")().cast<std::map<std::string, files::text_row>>();
  const auto single = [&](const char* name) {
    return lists[name].empty() ? "" : lists[name].front();
  };
  files::dataset_request request;
  request.source_column = single("source_column");
  request.target_column = single("target_column");
  request.weight_column = single("weight_column");
  request.id_column = single("id_column");
  request.label_column = single("label_column");
  request.type_column = single("type_column");
  request.columns = lists["columns"];
  request.ignore_columns = lists["ignore_columns"];
  request.text_columns = lists["text_columns"];
  request.category_columns = lists["category_columns"];
  request.bipartite = reading.attr("bipartite").cast<std::optional<bool>>();
  request.edge_header = reading.attr("edge_header").cast<std::optional<bool>>();
  request.index_base = reading.attr("index_base").cast<std::optional<std::uint32_t>>();
  request.text_encoding = reading.attr("encoding").cast<std::optional<std::string>>().value_or("");
  request.date_order =
      reading.attr("date_order").cast<std::optional<std::string>>().value_or("")[0];
  return request;
}

files::dataset_request request_for_files(py::handle given) {
  files::dataset_request request = request_of(given.attr("reading"));
  request.edges = given.attr("graph").cast<std::string>();
  for (const auto& [type, path] : given.attr("tables").cast<std::map<std::string, std::string>>()) {
    if (type.empty()) request.features = path;
    if (!type.empty()) request.more_features.push_back({path, type});
  }
  return request;
}

py::dict reading_kept_by(const model& trained) {
  files::dataset_request request;
  request.follow(trained);
  py::dict kept;
  for (const auto& [name, column] : {std::pair("weight_column", request.weight_column),
                                     {"type_column", request.type_column},
                                     {"id_column", request.inherited.id_column}}) {
    if (!column.empty()) kept[name] = column;
  }
  kept["bipartite"] = request.bipartite;
  return kept;
}

void bind_reading(py::module_& module) {
  module.def("choose_edge_columns", choose_edge_columns);
  module.def("read_edges", read_edges);
}

}  // namespace amil::python
