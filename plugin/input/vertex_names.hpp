// What the host calls the vertices of a graph, and their types.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ops/graph/graph.hpp"
#include "ops/text/text_list.hpp"

namespace amil::input {

class column_view;

// Strings as C takes them. Copies share them.
class c_strings {
 public:
  c_strings() = default;
  explicit c_strings(std::vector<std::string> texts);

  const char* const* data() const { return pointers_.data(); }
  std::size_t size() const { return pointers_.size(); }

 private:
  std::shared_ptr<const std::vector<std::string>> texts_;
  std::vector<const char*> pointers_;
};

}  // namespace amil::input

// The C interface's handle. Rows are this rank's vertices.
struct amil_names {
  std::uint32_t type_of(std::size_t row) const { return types.empty() ? 0 : types[row]; }
  std::string id_of(std::size_t row) const;
  // TYPE:ID, or the id in a graph without types.
  std::string name_of(std::size_t row) const;
  // What a model recognises a vertex by in another graph: a hash of its type and id. An integer id
  // without a type is its own key, as is the row number in a graph without ids.
  std::uint64_t key_of(std::size_t row) const;

  // These two throw an error that offers close matches.
  std::uint32_t find(std::string_view name) const;
  std::uint32_t find_type(std::string_view name) const;
  // AMIL_NO_VERTEX for a name that no vertex has.
  void find_all(const amil::input::column_view& names, std::span<std::uint32_t> rows) const;

  std::vector<std::string> type_names{};     // Empty for a graph without types.
  amil::ops::buffer<std::uint32_t> types{};  // Positions in `type_names`.
  bool two_sided = false;                    // Every edge runs from type 0 to type 1.
  std::size_t count = 0;
  std::shared_ptr<const amil::ops::text_list> ids{};  // Null if they count up from `first_id`.
  std::uint64_t first_id = 0;
  amil::input::c_strings c_type_names{};
};

namespace amil::input {

using vertex_names = amil_names;

}  // namespace amil::input

// The C interface's handle.
struct amil_graph : amil::ops::graph {
  std::uint64_t key_of(std::size_t row) const { return names.key_of(row); }

  amil_names names{.count = vertices.local(), .first_id = vertices.first()};
};
