// The package's Arrays as the library's lists of edges and vertices, and as its tables.
#pragma once

#include <amil/numbering.hpp>
#include <amil/tables.hpp>

#include <vector>

#include "adapters/files/dataset.hpp"
#include "adapters/python/native/arrays.hpp"

namespace amil::python {

class graph_input {
 public:
  // The attributes go to `lasting`, and what only the numbering reads stays here.
  graph_input(py::handle given, const files::dataset_request& request, borrowed& lasting);

  // Neither needs the GIL. Errors advise in the package's keywords.
  numbering number(const options& chosen) const;
  attribute_source attributes(const numbering& numbered);

  const std::vector<const amil_vertices*>& vertices() const { return vertices_; }

 private:
  struct rows {
    amil_table* table;
    std::vector<std::size_t> id_columns;
    bool counts_rows;
  };

  void add_edges(py::handle given);
  void add_vertices(py::handle given);
  const amil_table* finished(const rows& list, const amil_vertices& vertices,
                             const amil_match& match);

  borrowed& lasting_;
  borrowed held_;
  std::vector<const amil_edges*> edges_;
  std::vector<const amil_vertices*> vertices_;
  std::vector<rows> rows_;
  std::vector<amil_choice> choices_;
  char date_order_;
  amil_sides sides_ = AMIL_SIDES_UNKNOWN;
  amil_index_base index_base_ = AMIL_BASE_UNKNOWN;
};

}  // namespace amil::python
