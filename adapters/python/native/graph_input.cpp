#include "adapters/python/native/graph_input.hpp"

#include <array>

#include "adapters/files/graph/typed_matrices.hpp"

namespace amil::python {
namespace {

constexpr auto advice_for_remedy = std::to_array<const char*>(
    {"",
     " Pass bipartite=True if sources and targets are different kinds of thing, or else "
     "bipartite=False.",
     " index_base says whether the edges count from 0 or from 1.",
     " id_column names the column of ids, or is \"index\" or \"none\".",
     " Give a table for each type, as a pair or a dict, or name a type_column."});

std::shared_ptr<files::attribute_rows> copy_of(const amil_attributes& given) {
  files::attribute_rows rows;
  rows.rows = given.rows;
  rows.columns = given.columns;
  const bool sparse = given.offsets != nullptr;
  rows.values.assign(given.values,
                     given.values + (sparse ? given.entries : given.rows * given.columns));
  rows.offsets.assign(given.offsets, given.offsets + (sparse ? given.rows + 1 : 0));
  rows.indices.assign(given.indices, given.indices + given.entries);
  return std::make_shared<files::attribute_rows>(std::move(rows));
}

}  // namespace

graph_input::graph_input(py::handle given, const files::dataset_request& request, borrowed& lasting)
    : lasting_(lasting), date_order_(request.date_order) {
  for (const py::handle each : given.attr("edges")) add_edges(each);
  for (const py::handle each : given.attr("vertices")) add_vertices(each);
  if (request.bipartite) sides_ = *request.bipartite ? AMIL_TWO_SIDES : AMIL_ONE_SIDE;
  if (request.index_base) index_base_ = *request.index_base == 0 ? AMIL_FROM_ZERO : AMIL_FROM_ONE;
  const auto choose = [&](const std::vector<std::string>& names, amil_role role, amil_kind kind) {
    for (const std::string& name : names)
      choices_.push_back({held_.keep(name).c_str(), role, kind});
  };
  choose(request.columns, AMIL_USE, AMIL_AUTOMATIC);
  choose(request.category_columns, AMIL_USE, AMIL_CATEGORY);
  choose(request.text_columns, AMIL_USE, AMIL_TEXT);
  choose(request.ignore_columns, AMIL_IGNORE, AMIL_AUTOMATIC);
  if (!request.label_column.empty()) choose({request.label_column}, AMIL_LABEL, AMIL_AUTOMATIC);
}

void graph_input::add_edges(py::handle given) {
  auto& list = held_.keep(sized<amil_edges>());
  list.name = "the graph";
  list.sources = held_.column(given.attr("sources"));
  list.targets = held_.column(given.attr("targets"));
  list.weights = held_.column(given.attr("weights"));
  list.form = given.attr("form").cast<amil_edge_form>();
  std::tie(list.matrix_rows, list.matrix_columns) =
      given.attr("shape").cast<std::pair<std::uint64_t, std::uint64_t>>();
  const py::tuple types = given.attr("types");
  list.source_type = held_.text(types[0]);
  list.target_type = held_.text(types[1]);
  edges_.push_back(&list);
}

void graph_input::add_vertices(py::handle given) {
  auto& list = held_.keep(sized<amil_vertices>());
  list.name = held_.text(given.attr("name"));
  list.type = held_.text(given.attr("type"));
  list.rows = given.attr("rows").cast<std::uint64_t>();
  list.ids = held_.column(given.attr("ids"));
  list.types = held_.column(given.attr("types"));
  list.candidates = held_.table(given.attr("candidates"), list.rows);
  list.attributes = lasting_.matrix(given.attr("matrix"));
  vertices_.push_back(&list);
  rows_.push_back({lasting_.table(given.attr("columns"), list.rows),
                   given.attr("id_columns").cast<std::vector<std::size_t>>(),
                   given.attr("counts_rows").cast<bool>()});
}

numbering graph_input::number(const options& chosen) const {
  auto fault = sized<amil_id_fault>();
  auto input = sized<amil_graph_input>();
  input.edges = edges_.data();
  input.edge_lists = edges_.size();
  input.vertices = vertices_.data();
  input.vertex_lists = vertices_.size();
  input.sides = sides_;
  input.index_base = index_base_;
  input.fault = &fault;
  try {
    return numbering(input, chosen);
  } catch (const error& cause) {
    const auto remedy = static_cast<std::size_t>(fault.remedy);
    throw error(cause.status(), cause.what() + std::string(remedy < advice_for_remedy.size()
                                                               ? advice_for_remedy[remedy]
                                                               : ""));
  }
}

const amil_table* graph_input::finished(const rows& list, const amil_vertices& vertices,
                                        const amil_match& match) {
  amil_table& table = *list.table;
  std::vector<std::size_t> id_columns = list.id_columns;
  if (match.id_column >= 0) {
    const std::size_t indexes = vertices.candidates->column_count - table.column_count;
    const auto found = static_cast<std::size_t>(match.id_column);
    if (found >= indexes) id_columns.push_back(found - indexes);
    // Edges that count from 1 would otherwise meet the wrong rows.
    if (found < indexes && list.counts_rows && match.only_in_edges.count > 0) {
      throw error(AMIL_INVALID_INPUT,
                  std::string(vertices.name) +
                      ": its index only counts the rows from 0, and the edges also name '" +
                      match.only_in_edges.examples[0] +
                      "'. Use set_index, id_column or index_base.");
    }
  }
  auto& choices = held_.keep(choices_);
  for (const std::size_t column : id_columns) {
    choices.push_back({table.columns[column]->name, AMIL_ID, AMIL_AUTOMATIC});
  }
  table.type = match.type;
  table.choices = choices.data();
  table.choice_count = choices.size();
  table.date_order = date_order_;
  return &table;
}

attribute_source graph_input::attributes(const numbering& numbered) {
  attribute_source all;
  std::vector<files::placed_matrix> typed;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (rows_[i].table != nullptr) {
      all.tables.push_back(finished(rows_[i], *vertices_[i], numbered.match(i)));
    } else if (vertices_[i]->attributes != nullptr && vertices_[i]->type != nullptr) {
      typed.push_back({copy_of(*vertices_[i]->attributes), numbered.match(i)});
    } else if (vertices_[i]->attributes != nullptr) {
      all.matrix = vertices_[i]->attributes;
    }
  }
  if (!typed.empty()) {
    const ops::shares everything({}, numbered.arcs().vertices);
    all.matrix = &lasting_.keep(files::side_by_side(typed, everything, {}))->view;
  }
  if (all.tables.empty() && !choices_.empty()) {
    throw error(AMIL_INVALID_INPUT, std::string("the column '") + choices_.front().column +
                                        "' was named, but the attributes are no table.");
  }
  return all;
}

}  // namespace amil::python
