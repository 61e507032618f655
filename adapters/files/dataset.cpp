#include "adapters/files/dataset.hpp"
#include "plugin/abi/communicator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "adapters/files/attribute_rows.hpp"
#include "adapters/files/columns/table_columns.hpp"
#include "adapters/files/columns/vertex_table.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/formats/graphml_output.hpp"
#include "adapters/files/graph/numbering.hpp"
#include "adapters/files/label_classes.hpp"
#include "adapters/files/layouts/other_layouts.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

text_row named_columns(const dataset_request& request) {
  text_row names{request.id_column, request.label_column};
  for (const text_row* list : {&request.columns, &request.ignore_columns, &request.text_columns,
                               &request.category_columns}) {
    names.insert(names.end(), list->begin(), list->end());
  }
  std::erase_if(names, [](const std::string& name) { return name.empty() || is_none(name); });
  return names;
}

class dataset_reader {
 public:
  dataset_reader(dataset_request request, const amil_communicator* communicator)
      : request_(std::move(request)), communicator_(communicator), ranks_(ranks_of(communicator)) {
    if (request_.edges.empty() == request_.graph.empty()) {
      throw error("name the graph with one of --edges and --graph.");
    }
    if (request_.carry_data) carried_ = std::make_shared<carried_data>();
  }

  dataset read() && {
    const input_file graph_file(request_.edges.empty() ? request_.graph : request_.edges, ranks_,
                                request_.text_encoding);
    if (graph_file.format() == file_format::graphml) graphml_ = read_graphml(graph_file);
    read_vertex_data();
    edge_source edges = open_edges(graph_file, graphml_.edges, request_, id_lookup(), out_.summary);
    numbered_graph graph = number_vertices(edges);
    if (graph.vertices > AMIL_MAX_VERTICES) {
      graph_file.fail(fmt::format("its {} vertices are over the limit of {}.", graph.vertices,
                                  AMIL_MAX_VERTICES));
    }
    finish_vertices(graph);
    finish_arcs(std::move(graph.arcs));
    out_.metadata = request_.metadata();
    out_.carried = carried_;
    return std::move(out_);
  }

 private:
  void note(std::string sentence) { out_.summary.notes.push_back(std::move(sentence)); }

  void read_vertex_data() {
    const std::filesystem::path path = broadcast(ranks_, request_.features_path().string());
    if (!path.empty()) {
      const input_file file(path, ranks_, request_.text_encoding);
      if (file.format() == file_format::graphml) {
        table_ = read_graphml(file).nodes;
      } else if (file.holds_rows()) {
        table_ = open_vertex_table(file, named_columns(request_));
        if (request_.id_column.empty()) refuse_long_form(*table_);
        if (table_->total_rows() == 0) {
          file.fail("it has no rows. Leave out --features, or fill it.");
        }
      } else {
        read_matrix(file);
      }
      if (graphml_.nodes) note(fmt::format("Attributes come from {} alone.", file.name()));
    } else if (graphml_.nodes && graphml_.nodes->total_rows() != 0) {
      table_ = graphml_.nodes;
    }
    if (table_) return read_table();
    if (const text_row names = named_columns(request_); !names.empty()) {
      throw error(
          fmt::format("the column {} was named, but only a table or GraphML has named "
                      "columns. Pass one as --features or --graph.",
                      shown(names[0])));
    }
  }

  void read_matrix(const input_file& file) {
    if (file.format() == file_format::npy) {
      const npy_array array(file);
      check_declared_shape(file, array.rows(), array.columns());
      out_.summary.attribute_format = array.description();
      row_count_ = {file.name(), array.rows()};
      if (array.columns() != 0) attributes_ = rows_of_array(array);
    } else {
      sparse_matrix matrix = read_sparse_matrix(file, matrix_use::attributes);
      out_.summary.attribute_format = matrix.format;
      row_count_ = {file.name(), matrix.rows};
      if (matrix.columns != 0) attributes_ = rows_of_matrix(ranks_, std::move(matrix));
    }
  }

  void read_table() {
    const auto id_column = choose_id_column(
        *table_, choice_for(*table_, request_.id_column, request_.inherited.id_column));
    columns_ = std::make_shared<table_columns>(table_, request_, id_column);
    const std::string& name = table_->file().name();
    for (const std::string& sentence : table_->outline().notes) note(sentence);
    out_.summary.attribute_format = table_->outline().format;
    if (const auto column = columns_->label_column()) labels_ = columns_->texts(*column);
    if (carried_) carried_->carry_vertices(*table_, id_column);
    if (id_column) {
      named_.rows = table_.get();
      named_.ids = columns_->texts(*id_column);
    } else {
      row_count_ = {name, table_->total_rows()};
      note(name + " has no id column, so its row i is vertex i. --id-column would choose one.");
    }
  }

  id_test id_lookup() const {
    if (named_.rows == nullptr) return {};
    return [this](std::string_view id) {
      std::size_t row = 0;
      while (row < named_.ids.size() && named_.ids[row] != id) ++row;
      return ranks_.any(row < named_.ids.size());
    };
  }

  // Arrays of pairs hold row numbers by convention, unless they are far too large for that.
  bool holds_row_numbers(const edge_source& edges) const {
    if (named_.rows != nullptr) return false;
    if (row_count_ || request_.index_base || edges.matrix_size) return true;
    if (!edges.numbers) return false;
    const arc_list& arcs = *edges.numbers;
    return range_of(ranks_, {arcs.sources, arcs.targets}).end <=
           4 * ranks_.total<std::uint64_t>(arcs.size());
  }

  numbered_graph number_vertices(edge_source& edges) {
    const bool by_rows = holds_row_numbers(edges);
    const std::uint32_t base = request_.index_base.value_or(0);
    if (carried_) {
      carried_->carry_graph(graphml_);
      carried_->carry_edges(edges, by_rows);
    }
    if (by_rows) return number_by_rows(edges, row_count_, base);
    if (graphml_.nodes && graphml_.nodes != table_) named_.declared = graphml_.nodes->texts_of(0);
    if (!graphml_.nodes) named_.declared = std::move(edges.declared);
    const shares declared(ranks_, edges.matrix_size.value_or(0));
    for (std::uint64_t row = 0; row < declared.count(); ++row) {
      named_.declared.push_back(std::to_string(base + declared.first() + row));
    }
    return number_by_ids(edges, std::move(named_));
  }

  void finish_vertices(numbered_graph& graph) {
    dataset_summary& summary = out_.summary;
    summary.vertices = graph.vertices;
    summary.only_in_edges = std::move(graph.only_in_edges);
    if (table_ != graphml_.nodes) summary.only_in_features = std::move(graph.only_in_table);
    out_.ids = std::move(graph.ids);
    const shares owners(ranks_, graph.vertices);
    if (labels_) out_.labels = classes_of(ranks_, deal_texts(ranks_, owners, std::move(*labels_)));
    if (carried_ && carried_->vertices) {
      carried_->vertices = deal_texts(ranks_, owners, std::move(*carried_->vertices));
    }
    if (columns_) {
      columns_->deal_out(owners);
      out_.tables = {columns_};
    }
    if (!attributes_) return;
    summary.attribute_columns = attributes_->columns;
    summary.attribute_entries = ranks_.total<std::uint64_t>(attributes_->indices.size());
    const auto stored = std::make_shared<attribute_rows>(std::move(*attributes_));
    stored->publish();
    out_.attribute_storage = stored;
  }

  void finish_arcs(arc_list arcs) {
    arcs.deal_out(ranks_);
    out_.summary.arcs = ranks_.total<std::uint64_t>(arcs.size());
    if (out_.summary.arcs == 0) note("The graph has no edges. Check that its export succeeded.");
    if (const auto zeros = ranks_.total<std::uint64_t>(std::ranges::count(arcs.weights, 0.0F))) {
      note(
          fmt::format("{} of the edges have the weight 0, and link nothing. --weight-column none "
                      "would count them.",
                      zeros));
    }
    // The library tells pairs from CSR, and weights from none, by null pointers.
    arcs.sources.reserve(1);
    arcs.targets.reserve(1);
    arcs.weights.reserve(1);
    if (communicator_ != nullptr) arcs.communicator = *communicator_;
    out_.arc_storage = std::make_shared<arc_list>(std::move(arcs));
  }

  dataset_request request_;
  const amil_communicator* communicator_;
  ops::ranks ranks_;
  graphml_graph graphml_;
  std::shared_ptr<const table> table_;
  std::shared_ptr<table_columns> columns_;
  named_vertices named_;                      // for attributes that are keyed by id
  std::optional<attribute_count> row_count_;  // for those that are not
  std::optional<attribute_rows> attributes_;
  std::optional<text_list> labels_;
  std::shared_ptr<carried_data> carried_;
  dataset out_;
};

}  // namespace

std::filesystem::path dataset_request::features_path() const {
  if (!features.empty()) return features;
  std::string content = edges.extension() == ".gz" ? edges.parent_path() / edges.stem() : edges;
  const auto replace_ending = [&](std::string_view old, std::string_view ending) {
    if (!content.ends_with(old)) return false;
    content.replace(content.size() - old.size(), old.size(), ending);
    return true;
  };
  if (!replace_ending(".cites", ".content") &&
      !replace_ending(".DIRECTED.cites.tab", ".NODE.paper.tab"))
    return {};
  std::error_code unknown;
  for (const char* ending : {"", ".gz"}) {
    if (std::filesystem::exists(content += ending, unknown)) return content;
  }
  return {};
}

std::vector<std::filesystem::path> dataset_request::inputs() const {
  std::vector<std::filesystem::path> paths{edges, graph, features_path()};
  std::erase_if(paths, [](const std::filesystem::path& path) { return path.empty(); });
  return paths;
}

amil_arcs dataset::arcs() const {
  amil_arcs view{};
  view.size = sizeof view;
  view.vertices = ids.size();
  if (!arc_storage) return view;
  view.count = arc_storage->size();
  view.sources = arc_storage->sources.data();
  view.targets = arc_storage->targets.data();
  view.weights = arc_storage->weighted ? arc_storage->weights.data() : nullptr;
  view.communicator = arc_storage->communicator ? &*arc_storage->communicator : nullptr;
  return view;
}

std::uint64_t dataset::held_bytes() const {
  const amil_attributes rows = encoded ? encoded->attributes() : amil_attributes{};
  const std::uint64_t of_tables =
      rows.offsets != nullptr ? 8 * (rows.entries + rows.rows) : 4 * rows.rows * rows.columns;
  return ids.bytes() + of_tables + (attribute_storage ? attribute_storage->bytes() : 0) +
         (carried ? carried->bytes() : 0);
}

dataset read_dataset(const dataset_request& request, const amil_communicator* communicator) {
  return dataset_reader(request, communicator).read();
}

}  // namespace amil::files
