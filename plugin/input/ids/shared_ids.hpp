// Types of vertices whose ids form one space. They come from a column of the table, from the table
// that a vertex is in, or from the ends at which it stands.
#pragma once

#include <string>
#include <vector>

#include "plugin/input/ids/id_space.hpp"
#include "plugin/input/vertex_names.hpp"

namespace amil::input {

class shared_id_types {
 public:
  // Before the vertices are numbered. Ids that repeat in a table with types become TYPE:ID.
  explicit shared_id_types(const id_space& space);

  // After they are. Gives `names` its types, and takes them off its ids again.
  void assign(std::uint64_t vertices, vertex_names& names);

 private:
  std::uint32_t type_called(std::string_view name);
  void read_types(const vertex_list& table, const ops::text_list& cells);
  void qualify_ids(vertex_list& table);
  void split_ids(vertex_names& names);
  void assign_by_ends(const ops::shares& owners, vertex_names& names);
  void put_sources_first(const ops::shares& owners, vertex_names& names);

  const id_space& space_;
  std::vector<std::string> names_;
  ops::buffer<std::uint32_t> row_types_;  // From a column, for this rank's rows of the table.
  bool in_column_ = false;
  bool in_ids_ = false;
};

}  // namespace amil::input
