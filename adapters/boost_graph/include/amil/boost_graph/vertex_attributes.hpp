// The attributes of one call, as a matrix or as tables.
#pragma once

#include <amil/boost_graph/attributes.hpp>
#include <amil/boost_graph/mapped_columns.hpp>
#include <amil/numbering.hpp>
#include <amil/props.hpp>

#include <optional>
#include <vector>

namespace amil::detail {

template <class Map, class Vertex>
constexpr bool gives_attributes() {
  if constexpr (is_column_maps<Map>) {
    return are_mapped_columns<Vertex>(static_cast<const Map*>(nullptr));
  } else {
    return !is_given<Map> || is_attribute_map<Map, Vertex>();
  }
}

struct vertex_attributes {
  // `map` is a property map, amil::columns() or no_map. `names` has the vertices' types, if any.
  template <class Vertex, class Map>
  vertex_attributes(const std::vector<Vertex>& vertices, [[maybe_unused]] const Map& map,
                    const vertex_namer& name, [[maybe_unused]] const workers& pool,
                    const std::optional<numbering>& names = std::nullopt)
      : tables(vertices.size(), name, names ? std::optional(names->names()) : std::nullopt) {
    if constexpr (is_column_maps<Map>) {
      copy_columns(map, vertices, tables);
    } else if constexpr (is_given<Map>) {
      matrix = read_attributes(vertices, map, name, pool);
    }
  }

  // Valid while this object stays where it is.
  attribute_source source() {
    view = matrix.view();
    return view.columns != 0 ? attribute_source(&view) : tables.views();
  }

  attribute_rows matrix;
  copied_tables tables;
  amil_attributes view{};
};

}  // namespace amil::detail
