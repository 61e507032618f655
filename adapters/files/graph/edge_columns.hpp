// A file's edges as the library's columns: small integers as they are, and other ids through a
// dictionary, so that the text of each is held once.
#pragma once

#include <amil/c/ids.h>

#include <array>
#include <string>

#include "adapters/files/graph/edge_source.hpp"

namespace amil::files {

class edge_columns {
 public:
  edge_columns(edge_source opened, const typed_file& named);
  edge_columns(const edge_columns&) = delete;
  edge_columns& operator=(const edge_columns&) = delete;
  ~edge_columns() = default;

  // Valid until this object changes.
  const amil_edges* view();
  // Frees the columns that the `used` arcs do not point into.
  void keep_only(const amil_arcs& used);
  // Whether the file itself says that it has two sides, or one.
  std::optional<bool> declared_sides() const;

  edge_source source;
  arc_list arcs;
  std::string source_type;
  std::string target_type;

 private:
  void read_dictionary(const table& rows);

  std::optional<text_list> dictionary_;
  amil_column words_{};
  std::array<amil_column, 3> columns_{};
  amil_edges view_{};
};

// The Shop of Neo4j's :START_ID(Shop) or id:ID(Shop), or nothing.
std::string neo4j_type(std::string_view column);

}  // namespace amil::files
