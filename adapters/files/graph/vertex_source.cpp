#include "adapters/files/graph/vertex_source.hpp"

#include <fmt/format.h>
#include <amil/library.hpp>

#include <algorithm>

#include "adapters/files/columns/vertex_table.hpp"
#include "adapters/files/graph/edge_columns.hpp"
#include "adapters/files/text/cells.hpp"
#include "adapters/files/text/layout.hpp"

namespace amil::files {
namespace {

// Ids stand near the front, and each candidate is kept as text.
constexpr std::size_t most_candidates = 8;

// Among several tables, TYPE:COLUMN is meant for one, and a key column for those that have it.
dataset_request request_for(const table& rows, const std::string& type, dataset_request request) {
  const auto keep_own = [&](std::string& name) {
    const std::string prefix = name.substr(0, name.find(':'));
    if (prefix == name || rows.outline().find_column(name)) return;
    name = prefix == type ? name.substr(prefix.size() + 1) : "";
  };
  const bool only_some = !request.columns.empty();
  for (text_row* names : {&request.columns, &request.ignore_columns, &request.text_columns,
                          &request.category_columns}) {
    std::ranges::for_each(*names, keep_own);
    std::erase(*names, "");
  }
  if (only_some && request.columns.empty() && request.text_columns.empty() &&
      request.category_columns.empty()) {
    request.ignore_columns = rows.outline().columns;
  }
  for (std::string* name : {&request.id_column, &request.label_column}) {
    keep_own(*name);
    if (!is_none(*name) && !rows.outline().find_column(*name)) name->clear();
  }
  return request;
}

// Spares the library the columns that plainly hold no ids.
std::vector<std::size_t> possible_id_columns(const table_outline& outline) {
  const auto columns = id_candidates(outline);
  const auto likeliest = ops::likeliest_id_column(columns);
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const bool rival = columns[i].could_be_ids() && found.size() < most_candidates;
    if (i == 0 || i == likeliest || rival) found.push_back(i);
  }
  return found;
}

}  // namespace

vertex_source::vertex_source(std::shared_ptr<const table> cells, const dataset_request& request,
                             std::string given_type)
    : file(cells->file()),
      type(std::move(given_type)),
      format(cells->outline().format),
      total_rows(cells->total_rows()),
      rows(std::move(cells)) {
  for (const std::string& name : rows->outline().columns) {
    if (type.empty() && request.bipartite != false) type = neo4j_type(name);
  }
  dataset_request own = type.empty() ? request : request_for(*rows, type, request);
  const std::string chosen = choice_for(*rows, own.id_column, own.inherited.id_column);
  ids_are_certain_ = !chosen.empty() || file.format() == file_format::graphml;
  if (!ids_are_certain_) {
    candidates_ = possible_id_columns(rows->outline());
  } else if (!is_none(chosen) && rows->width() > 0) {
    candidates_ = {chosen.empty() ? 0 : rows->column(chosen, "--id-column")};
  }
  std::vector<std::size_t> keys = candidates_;
  if (!own.type_column.empty()) {
    keys.push_back(type_column_.emplace(rows->column(own.type_column, "--type-column")));
    own.ignore_columns.push_back(own.type_column);
    std::erase(candidates_, *type_column_);
  }
  columns = std::make_shared<table_columns>(rows, own, keys);
}

vertex_source::vertex_source(const input_file& matrix_file, std::string given_type)
    : file(matrix_file), type(std::move(given_type)) {
  if (file.format() == file_format::npy) {
    const npy_array array(file);
    check_declared_shape(file, array.rows(), array.columns());
    format = array.description();
    total_rows = array.rows();
    if (array.columns() != 0) matrix = std::make_shared<attribute_rows>(rows_of_array(array));
  } else {
    sparse_matrix read = read_sparse_matrix(file, matrix_use::attributes);
    format = read.format;
    total_rows = read.rows;
    if (read.columns != 0) {
      matrix = std::make_shared<attribute_rows>(rows_of_matrix(file.ranks(), std::move(read)));
    }
  }
  if (matrix) matrix->publish();
}

void vertex_source::read_types(const input_file& lines) {
  if (rows) lines.fail("a table has its types in a column. Name that with --type-column.");
  const ops::ranks& ranks = file.ranks();
  text_list types;
  together(ranks, [&] {
    const std::string bytes = ranks.own() == 0 ? lines.all() : "";
    for (const auto line : lines_of(trimmed(without_byte_order_mark(bytes))))
      types.push_back(trimmed(line));
  });
  const auto count = ranks.total<std::uint64_t>(types.size());
  if (format.empty()) total_rows = count;
  if (count != total_rows) {
    lines.fail(fmt::format("it has {} lines, but {} has {} rows.", count, file.name(), total_rows));
  }
  types_ = deal_texts(ranks, shares(ranks, count), std::move(types));
}

bool vertex_source::has_column(const std::string& name) const {
  const std::size_t prefix = name.starts_with(type + ':') ? type.size() + 1 : 0;
  return rows &&
         (rows->outline().find_column(name) || rows->outline().find_column(name.substr(prefix)));
}

bool vertex_source::may_have_id(std::string_view id) const {
  const std::string wanted = ops::composed(id);
  return std::ranges::any_of(candidates_, [&](std::size_t column) {
    const text_list& cells = columns->texts(column);
    std::size_t row = 0;
    while (row < cells.size() && cells[row] != id &&
           (ops::is_ascii(wanted) || ops::composed(cells[row]) != wanted)) {
      ++row;
    }
    return file.ranks().any(row < cells.size());
  });
}

const amil_vertices* vertex_source::view() {
  views_.clear();
  views_.reserve(candidates_.size() + 2);
  const auto add = [&](const text_list& texts, const char* name = nullptr) {
    return &views_.emplace_back(column_of(texts, name));
  };
  pointers_.clear();
  for (const std::size_t column : candidates_) {
    pointers_.push_back(add(columns->texts(column), written_name(rows->outline(), column)));
  }
  view_ = sized<amil_vertices>();
  view_.name = file.name().c_str();
  view_.type = type.c_str();
  view_.rows = rows ? rows->rows() : ids_ ? ids_->size() : shares(file.ranks(), total_rows).count();
  table_view_ = sized<amil_table>();
  table_view_.rows = view_.rows;
  table_view_.column_count = pointers_.size();
  table_view_.columns = pointers_.data();
  view_.candidates = &table_view_;
  view_.ids = ids_ ? add(*ids_) : ids_are_certain_ && !pointers_.empty() ? pointers_[0] : nullptr;
  view_.types = types_ ? add(*types_) : type_column_ ? add(columns->texts(*type_column_)) : nullptr;
  view_.attributes = matrix ? &matrix->view : nullptr;
  return &view_;
}

std::optional<std::size_t> vertex_source::id_column(const amil_match& match) const {
  if (candidates_.empty() || (!ids_are_certain_ && match.id_column < 0)) return std::nullopt;
  return candidates_[ids_are_certain_ ? 0 : match.id_column];
}

}  // namespace amil::files
