#include "adapters/files/graph/edge_columns.hpp"

#include <fmt/format.h>

#include <amil/library.hpp>
#include <atomic>

#include "adapters/files/collective.hpp"
#include "adapters/files/layouts/edge_names.hpp"
#include "adapters/files/text/cells.hpp"
#include "ops/text/text_index.hpp"

namespace amil::files {
namespace {

// Parts that `cat` has joined repeat their header. As an edge, it would touch no other.
class repeated_header {
 public:
  explicit repeated_header(const edge_source& edges) : edges_(edges) {
    const table_outline& outline = edges.rows->outline();
    const std::vector<text_row>& sample = outline.sample;
    if (!edges.file.holds_rows() || sample.size() < 2) return;
    // The repeats themselves can make the header pass for an edge.
    const std::size_t source = edges.columns.source;
    if (outline.has_header) {
      names_ = &outline.columns;
    } else if (named_ends(sample[0]) ||
               (!looks_numeric(sample[0][source]) && looks_numeric(sample[1][source]))) {
      names_ = sample.data();
    }
  }

  // Several threads may call it at once.
  void look_in(const text_list& ends) {
    if (names_ == nullptr) return;
    const std::string_view source = (*names_)[edges_.columns.source];
    const std::string_view target = (*names_)[edges_.columns.target];
    for (std::size_t end = 0; end < ends.size() && !names_vertex_; end += 2) {
      const std::string_view one = ends[end];
      const std::string_view other = ends[end + 1];
      if (one == source && other == target) {
        ++rows_;
      } else if (one == source || one == target || other == source || other == target) {
        names_vertex_ = true;
      }
    }
  }

  void refuse() const {
    if (names_ == nullptr) return;
    const table& rows = *edges_.rows;
    const std::uint64_t repeats = rows.ranks().total(rows_.load());
    if (rows.ranks().any(names_vertex_) || repeats < (rows.outline().has_header ? 1 : 2)) return;
    edges_.file.fail(
        fmt::format("the header {} comes again among the edges, as in files that were joined. "
                    "Remove the repeats, or give each part its own --edges.",
                    shown_list(*names_)));
  }

 private:
  const edge_source& edges_;
  const text_row* names_ = nullptr;
  std::atomic<std::uint64_t> rows_ = 0;
  std::atomic<bool> names_vertex_ = false;
};

}  // namespace

edge_columns::edge_columns(edge_source opened, const typed_file& named)
    : source(std::move(opened)), source_type(named.type), target_type(named.target_type) {
  const table* rows = source.rows.get();
  auto numbers =
      rows ? read_pairs(*rows, source.columns, number_role::id) : std::move(source.numbers);
  if (numbers) arcs = std::move(*numbers);
  if (rows == nullptr) return;
  if (!numbers) read_dictionary(*rows);
  if (!source_type.empty()) return;
  source_type = neo4j_type(rows->outline().columns[source.columns.source]);
  target_type = neo4j_type(rows->outline().columns[source.columns.target]);
  if (source_type.empty() || target_type.empty()) source_type = target_type = "";
}

void edge_columns::read_dictionary(const table& rows) {
  const pair_columns& ends = source.columns;
  arcs.weighted = ends.weight.has_value();
  arcs.resize(rows.rows());
  ops::text_index index;
  repeated_header header(source);
  for_each_piece(rows.ranks(), rows.pieces(), [&](std::size_t piece) {
    text_list ids;
    read_ends(rows, piece, ends, ids, arcs);
    header.look_in(ids);
    const auto codes = index.add(ids);
    for (std::size_t end = 0, arc = rows.start_of(piece); end < codes.size(); end += 2, ++arc) {
      arcs.sources[arc] = codes[end];
      arcs.targets[arc] = codes[end + 1];
    }
  });
  header.refuse();
  dictionary_ = index.texts();
}

const amil_edges* edge_columns::view() {
  if (dictionary_) words_ = column_of(*dictionary_);
  const bool named = source.rows && source.rows->outline().has_header && !source.matrix_size;
  for (const std::size_t side : {0, 1}) {
    const std::size_t index = side == 0 ? source.columns.source : source.columns.target;
    columns_[side] = sized<amil_column>();
    columns_[side].name = named ? source.rows->outline().columns[index].c_str() : nullptr;
    columns_[side].storage = AMIL_UINT32;
    columns_[side].rows = arcs.size();
    columns_[side].values = (side == 0 ? arcs.sources : arcs.targets).data();
    columns_[side].dictionary = dictionary_ ? &words_ : nullptr;
  }
  columns_[2] = sized<amil_column>();
  columns_[2].rows = arcs.size();
  columns_[2].values = arcs.weights.data();
  view_ = {.size = sizeof view_,
           .name = source.file.name().c_str(),
           .sources = columns_.data(),
           .targets = &columns_[1],
           .weights = arcs.weighted ? &columns_[2] : nullptr,
           .source_type = source_type.c_str(),
           .target_type = target_type.c_str(),
           .form = source.matrix_size ? AMIL_EDGE_MATRIX
                   : source.rows      ? AMIL_EDGE_LIST
                                      : AMIL_EDGE_ARRAY,
           .matrix_rows = source.matrix_size.value_or(0),
           .matrix_columns = source.matrix_columns.value_or(source.matrix_size.value_or(0))};
  return &view_;
}

void edge_columns::keep_only(const amil_arcs& used) {
  const auto keep_if = [](auto& values, const void* borrowed) {
    if (values.data() != borrowed) values = std::remove_reference_t<decltype(values)>();
  };
  keep_if(arcs.sources, used.sources);
  keep_if(arcs.targets, used.targets);
  keep_if(arcs.weights, used.weights);
  dictionary_.reset();
}

std::optional<bool> edge_columns::declared_sides() const {
  const std::string_view head = source.file.head();
  if (head.starts_with("% bip ") || head.starts_with("% bip\n") || head.starts_with("% bip\r"))
    return true;
  const bool one_side = head.starts_with("% sym") || head.starts_with("% asym") ||
                        source.file.format() == file_format::graphml;
  return one_side ? std::optional(false) : std::nullopt;
}

std::string neo4j_type(std::string_view column) {
  for (const std::string_view mark : {":ID(", ":START_ID(", ":END_ID("}) {
    const std::size_t found = column.find(mark);
    if (found == std::string_view::npos) continue;
    column.remove_prefix(found + mark.size());
    return std::string(column.substr(0, column.find(')')));
  }
  return {};
}

}  // namespace amil::files
