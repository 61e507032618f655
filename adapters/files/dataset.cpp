#include "adapters/files/dataset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <numeric>

#include "adapters/files/columns/vertex_table.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/formats/graphml_output.hpp"
#include "adapters/files/graph/match_ids.hpp"
#include "adapters/files/graph/typed_matrices.hpp"
#include "adapters/files/graph/vertex_source.hpp"
#include "adapters/files/layouts/other_layouts.hpp"
#include "adapters/files/text/cells.hpp"
#include "plugin/abi/communicator.hpp"

namespace amil::files {

// The library's arcs, and the columns that they may point into.
struct numbered_arcs {
  std::deque<edge_columns> edges;
  std::optional<amil::numbering> numbering;
};

namespace {

text_row named_columns(const dataset_request& request) {
  text_row names{request.id_column, request.label_column, request.type_column};
  for (const text_row* list : {&request.columns, &request.ignore_columns, &request.text_columns,
                               &request.category_columns}) {
    names.insert(names.end(), list->begin(), list->end());
  }
  std::erase_if(names, [](const std::string& name) { return name.empty() || is_none(name); });
  return names;
}

void add_unmatched(unmatched_ids& all, const amil_unmatched_ids& ids, const char* type) {
  all.count += ids.count;
  for (const char* id : std::span(ids.examples, ids.example_count)) {
    all.examples.push_back(type != nullptr ? fmt::format("{}:{}", type, id) : id);
  }
}

// Texts of the rows of several tables, on their way to the vertices.
struct row_texts {
  void add(const table& rows, const amil_match& match, text_list texts) {
    places.resize(places.size() + texts.size());
    std::iota(places.end() - texts.size(), places.end(), match.first_vertex + rows.rows_before());
    parts.push_back(std::move(texts));
  }

  std::vector<text_list> parts;
  ops::buffer<std::uint32_t> places;
};

class dataset_reader {
 public:
  dataset_reader(dataset_request request, const amil_communicator* communicator)
      : request_(std::move(request)), communicator_(communicator), ranks_(ranks_of(communicator)) {
    if (request_.edge_files().empty() == request_.graph.empty()) {
      throw error("name the graph with one of --edges and --graph.");
    }
    if (request_.carry_data) carried_ = std::make_shared<carried_data>();
  }

  dataset read() && {
    std::vector<typed_file> named;
    if (request_.graph.empty()) {
      named = request_.edge_files();
    } else {
      named.emplace_back().path = request_.graph;
    }
    std::vector<input_file> files;
    for (const typed_file& each : named) {
      const input_file& file = files.emplace_back(each.path, ranks_, request_.text_encoding);
      if (file.format() != file_format::graphml) continue;
      if (named.size() > 1) file.fail("GraphML cannot be joined with other files of edges.");
      graphml_ = read_graphml(file);
    }
    open_vertices();
    for (std::size_t i = 0; i < named.size(); ++i) open_edge_file(files[i], named[i]);
    arcs_->numbering = match_ids(arcs_->edges, vertices_, request_, communicator_);
    finish_vertices();
    finish_arcs();
    out_.metadata = request_.metadata();
    out_.carried = carried_;
    out_.arc_storage = std::move(arcs_);
    return std::move(out_);
  }

 private:
  void note(std::string sentence) { out_.summary.notes.push_back(std::move(sentence)); }

  void open_vertices() {
    request_.features = broadcast(ranks_, request_.features_path().string());
    const std::vector<typed_file> named = request_.feature_files();
    for (const typed_file& each : named) {
      const input_file file(each.path, ranks_, request_.text_encoding);
      if (file.format() == file_format::graphml) {
        vertices_.emplace_back(read_graphml(file).nodes, request_, each.type);
      } else if (file.holds_rows()) {
        std::shared_ptr<const table> rows = open_vertex_table(file, named_columns(request_));
        if (request_.id_column.empty() && request_.type_column.empty()) refuse_long_form(*rows);
        if (rows->total_rows() == 0) file.fail("it has no rows. Leave out --features, or fill it.");
        vertices_.emplace_back(std::move(rows), request_, each.type);
      } else {
        vertices_.emplace_back(file, each.type);
      }
      if (std::ranges::count(vertices_, vertices_.back().type, &vertex_source::type) > 1) {
        file.fail(
            "two files give attributes to the same vertices. Join them or, if they are of "
            "different types, pass each as --features TYPE=FILE.");
      }
      if (graphml_.nodes) note(fmt::format("Attributes come from {} alone.", file.name()));
    }
    if (named.empty() && graphml_.nodes && graphml_.nodes->total_rows() != 0) {
      vertices_.emplace_back(graphml_.nodes, request_, "");
    }
    for (const std::string& name : named_columns(request_)) check_column(name);
    if (request_.types.empty()) return;
    const input_file types(request_.types, ranks_, request_.text_encoding);
    if (vertices_.empty()) vertices_.emplace_back(types, std::nullopt);
    vertices_.front().read_types(types);
  }

  void check_column(const std::string& name) const {
    text_row known;
    for (const vertex_source& list : vertices_) {
      if (list.has_column(name)) return;
      for (std::size_t column = 0; list.rows && column < list.rows->width(); ++column) {
        known.push_back((list.type.empty() ? "" : list.type + ':') +
                        list.rows->outline().columns[column]);
      }
    }
    throw error(fmt::format(
        "the column {} was named, but {}.", shown(name),
        known.empty()
            ? "only a table or GraphML has named columns. Pass one as --features or --graph"
            : "the columns are " + shown_list(known)));
  }

  void open_edge_file(const input_file& file, const typed_file& named) {
    id_test is_known_id;
    if (std::ranges::any_of(vertices_, &vertex_source::may_have_ids)) {
      is_known_id = [this](std::string_view id) {
        return std::ranges::any_of(vertices_, [&](auto& list) { return list.may_have_id(id); });
      };
    }
    dataset_summary& summary = out_.summary;
    const std::string earlier = summary.edge_format;
    edge_columns& edges = arcs_->edges.emplace_back(
        open_edges(file, graphml_.edges, request_, is_known_id, summary), named);
    if (!earlier.empty() && earlier != summary.edge_format)
      summary.edge_format = earlier + "; " + summary.edge_format;
    if (request_.bipartite == false && named.type.empty())
      edges.source_type = edges.target_type = "";
    if (graphml_.nodes && !vertices_.empty() && vertices_.front().rows != graphml_.nodes) {
      vertices_.emplace_back(file, graphml_.nodes->texts_of(0));
    } else if (ranks_.any(edges.source.declared.size() != 0)) {
      vertices_.emplace_back(file, std::move(edges.source.declared));
    }
  }

  void finish_vertices() {
    const amil::numbering& numbering = arcs_->numbering.value();
    dataset_summary& summary = out_.summary;
    out_.ids = vertex_ids(numbering.names());
    summary.vertices = ranks_.total<std::uint64_t>(out_.ids.size());
    summary.types = count_types(numbering.names());
    const shares owners(ranks_, summary.vertices);
    row_texts carried;
    std::vector<placed_matrix> matrices;
    for (std::size_t index = 0; index < vertices_.size(); ++index) {
      const vertex_source& list = vertices_[index];
      const amil_match match = numbering.match(index);
      if (list.format.empty()) continue;
      summary.attribute_format += (summary.attribute_format.empty() ? "" : "; ") + list.format;
      add_unmatched(summary.only_in_edges, match.only_in_edges, match.type);
      if (list.rows != graphml_.nodes)
        add_unmatched(summary.only_in_features, match.only_in_list, match.type);
      if (match.first_row == 1 && !request_.index_base) {
        note(fmt::format("The edges count the rows of {} from 1.", list.file.name()));
      }
      if (list.matrix) matrices.push_back({list.matrix, match});
      if (!list.rows) continue;
      const auto id_column = list.id_column(match);
      for (const std::string& sentence : list.rows->outline().notes) note(sentence);
      if (!id_column) {
        note(list.file.name() +
             " has no id column, so its row i is vertex i. --id-column would choose one.");
      }
      if (carried_) carried.add(*list.rows, match, carried_->carry_vertices(*list.rows, id_column));
      list.columns->deal_out(owners, match, id_column);
      out_.tables.emplace_back(list.columns, &list.columns->view());
    }
    if (!carried.parts.empty()) {
      carried_->vertices =
          place_texts(ranks_, owners, join_texts(carried.parts), std::move(carried.places));
    }
    if (!matrices.empty()) finish_matrices(matrices, owners);
  }

  std::vector<std::pair<std::string, std::uint64_t>> count_types(const vertex_names& names) const {
    const amil_names_summary& own = names.summary();
    std::vector<std::uint64_t> counts(own.type_count);
    for (std::size_t row = 0; !counts.empty() && row < own.vertices; ++row)
      ++counts[own.types[row]];
    if (!counts.empty()) ranks_.sum(counts);
    std::vector<std::pair<std::string, std::uint64_t>> types;
    types.reserve(counts.size());
    for (const std::uint64_t count : counts) {
      types.emplace_back(own.type_names[types.size()], count);
    }
    return types;
  }

  void finish_matrices(const std::vector<placed_matrix>& matrices, const shares& owners) {
    const bool typed = matrices.front().match.type != nullptr;
    const auto is_sparse = [](const placed_matrix& each) { return each.rows->sparse(); };
    if (typed && (!out_.tables.empty() || std::ranges::none_of(matrices, is_sparse))) {
      for (const placed_matrix& each : matrices)
        out_.tables.push_back(as_table(each, owners, ranks_));
      return;
    }
    out_.attribute_storage = typed ? side_by_side(matrices, owners, ranks_) : matrices.front().rows;
    out_.summary.attribute_columns = out_.attribute_storage->columns;
    out_.summary.attribute_entries =
        ranks_.total<std::uint64_t>(out_.attribute_storage->indices.size());
  }

  void finish_arcs() {
    const amil_arcs arcs = arcs_->numbering.value().arcs();
    out_.summary.arcs = ranks_.total(arcs.count);
    if (out_.summary.arcs == 0) note("The graph has no edges. Check that its export succeeded.");
    const auto weights = std::span(arcs.weights, arcs.weights != nullptr ? arcs.count : 0);
    if (const auto zeros = ranks_.total<std::uint64_t>(std::ranges::count(weights, 0.0F))) {
      note(
          fmt::format("{} of the edges have the weight 0, and link nothing. --weight-column none "
                      "would count them.",
                      zeros));
    }
    if (carried_) {
      carried_->carry_graph(graphml_);
      if (arcs_->edges.front().source.file.format() != file_format::graphml) {
        carried_->choose_direction(arcs, ranks_);
      }
    }
    std::size_t first = 0;
    for (edge_columns& edges : arcs_->edges) {
      const std::size_t count = edges.arcs.size();
      if (carried_) {
        carried_->carry_edges(edges.source, out_.ids.fetch(ranks_, {arcs.sources + first, count}),
                              out_.ids.fetch(ranks_, {arcs.targets + first, count}), edges.arcs);
      }
      first += count;
      edges.keep_only(arcs);
    }
  }

  dataset_request request_;
  const amil_communicator* communicator_;
  ops::ranks ranks_;
  graphml_graph graphml_;
  std::deque<vertex_source> vertices_;
  std::shared_ptr<numbered_arcs> arcs_ = std::make_shared<numbered_arcs>();
  std::shared_ptr<carried_data> carried_;
  dataset out_;
};

}  // namespace

amil_arcs dataset::arcs() const {
  if (arc_storage) return arc_storage->numbering.value().arcs();
  auto none = sized<amil_arcs>();
  none.vertices = ids.size();
  return none;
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
