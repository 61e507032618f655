// Attributes as named columns, each read from a property map. docs/amil_embed.md is the reference.
//
//   amil::columns().number("age", get(&Person::age, g)).text("bio", get(&Person::bio, g))
#pragma once

#include <amil/c/column.h>

#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

namespace amil {
namespace detail {

template <amil_kind Kind, class Map>
struct mapped_column {
  static constexpr amil_kind kind = Kind;

  std::string name;
  std::string type;
  Map map;
};

}  // namespace detail

// Each function returns the columns so far, and one more.
template <class... Columns>
struct column_maps {
  template <class Map>
  [[nodiscard]] auto number(std::string name, Map map) const {
    return with<AMIL_NUMBER>(std::move(name), std::move(map));
  }
  template <class Map>
  [[nodiscard]] auto category(std::string name, Map map) const {
    return with<AMIL_CATEGORY>(std::move(name), std::move(map));
  }
  template <class Map>
  [[nodiscard]] auto text(std::string name, Map map) const {
    return with<AMIL_TEXT>(std::move(name), std::move(map));
  }
  template <class Map>
  [[nodiscard]] auto date(std::string name, Map map) const {
    return with<AMIL_DATE>(std::move(name), std::move(map));
  }
  template <class Map>
  [[nodiscard]] auto tags(std::string name, Map map) const {
    return with<AMIL_TAGS>(std::move(name), std::move(map));
  }
  template <class Map>
  [[nodiscard]] auto vector(std::string name, Map map) const {
    return with<AMIL_VECTOR>(std::move(name), std::move(map));
  }
  // Judged by its name and its values, as a file's column is, and perhaps left out.
  template <class Map>
  [[nodiscard]] auto automatic(std::string name, Map map) const {
    return with<AMIL_AUTOMATIC>(std::move(name), std::move(map));
  }

  // The columns that follow describe only the vertices of this type, and are read only there.
  [[nodiscard]] column_maps of_type(std::string name) const { return {maps, std::move(name)}; }

  std::tuple<Columns...> maps;
  std::string type;

 private:
  template <amil_kind Kind, class Map>
  column_maps<Columns..., detail::mapped_column<Kind, Map>> with(std::string name, Map map) const {
    detail::mapped_column<Kind, Map> added{std::move(name), type, std::move(map)};
    return {std::tuple_cat(maps, std::make_tuple(std::move(added))), type};
  }
};

inline column_maps<> columns() { return {}; }

namespace detail {
template <class T>
constexpr bool is_column_maps = false;
template <class... Columns>
inline constexpr bool is_column_maps<column_maps<Columns...>> = true;
}  // namespace detail

}  // namespace amil
