// A table or a matrix of attributes, as a list of vertices that the library matches with the edges.
#pragma once

#include <amil/c/ids.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "adapters/files/attribute_rows.hpp"
#include "adapters/files/columns/table_columns.hpp"

namespace amil::files {

class vertex_source {
 public:
  // A table.
  vertex_source(std::shared_ptr<const table> cells, const dataset_request& request,
                std::string given_type);
  // A matrix.
  vertex_source(const input_file& matrix_file, std::string given_type);
  // Vertices without attributes: with these ids or, without any, as many as `read_types` finds.
  vertex_source(const input_file& list, std::optional<text_list> ids)
      : file(list), ids_(std::move(ids)) {}

  // Reads one type for each row, a line each.
  void read_types(const input_file& lines);
  // Also as TYPE:COLUMN.
  bool has_column(const std::string& name) const;
  bool may_have_ids() const { return !candidates_.empty(); }
  bool may_have_id(std::string_view id) const;
  // Valid until this object changes.
  const amil_vertices* view();
  std::optional<std::size_t> id_column(const amil_match& match) const;

  input_file file;
  std::string type;
  std::string format;
  std::uint64_t total_rows = 0;
  std::shared_ptr<const table> rows;
  std::shared_ptr<table_columns> columns;
  std::shared_ptr<attribute_rows> matrix;

 private:
  std::vector<std::size_t> candidates_;  // The columns that may hold the ids.
  bool ids_are_certain_ = false;
  std::optional<std::size_t> type_column_;
  std::optional<text_list> ids_;
  std::optional<text_list> types_;
  std::vector<amil_column> views_;
  std::vector<const amil_column*> pointers_;
  amil_table table_view_{};
  amil_vertices view_{};
};

}  // namespace amil::files
