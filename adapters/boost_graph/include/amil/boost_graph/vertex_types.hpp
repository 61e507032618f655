// The types and ids of vertices, from property maps.
#pragma once

#include <amil/boost_graph/requirements.hpp>
#include <amil/numbering.hpp>
#include <amil/props.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace amil::detail {

// A map's values as a column of text.
class name_column {
 public:
  template <class Vertices, class Map>
  name_column([[maybe_unused]] const Vertices& vertices, [[maybe_unused]] Map map) {
    if constexpr (is_given<Map>) {
      offsets_.push_back(0);
      for (const auto& vertex : vertices) append(value_at(map, vertex));
    }
  }

  // Null if there was no map.
  const amil_column* view() {
    if (offsets_.empty()) return nullptr;
    view_.storage = AMIL_UTF8;
    view_.rows = offsets_.size() - 1;
    view_.values = bytes_.data();
    view_.offsets64 = offsets_.data();
    return &view_;
  }

 private:
  template <class Value>
  void append(const Value& value) {
    if constexpr (std::is_convertible_v<Value, std::string_view> || std::is_same_v<Value, char>) {
      bytes_ += value;
    } else if constexpr (std::is_enum_v<Value>) {
      bytes_ += std::to_string(+static_cast<std::underlying_type_t<Value>>(value));
    } else {
      static_assert(std::is_integral_v<Value>,
                    "amil_embed needs maps of types and ids that give text, integers or enums.");
      bytes_ += std::to_string(+value);
    }
    offsets_.push_back(static_cast<std::int64_t>(bytes_.size()));
  }

  std::string bytes_;
  std::vector<std::int64_t> offsets_;
  amil_column view_ = sized<amil_column>();
};

// Nothing without either map.
template <class Vertices, class TypeMap, class IdMap>
std::optional<numbering> name_vertices(const Vertices& vertices,
                                       const name_maps<TypeMap, IdMap>& maps, const options& given,
                                       const library& library) {
  if (!is_given<TypeMap> && !is_given<IdMap>) return std::nullopt;
  name_column types(vertices, maps.type_map);
  name_column ids(vertices, maps.id_map);
  auto list = sized<amil_vertices>();
  list.name = "the vertices";
  list.rows = vertices.size();
  list.types = types.view();
  list.ids = ids.view();
  const amil_vertices* lists = &list;
  auto input = sized<amil_graph_input>();
  input.vertices = &lists;
  input.vertex_lists = 1;
  return numbering(input, given, library);
}

}  // namespace amil::detail
