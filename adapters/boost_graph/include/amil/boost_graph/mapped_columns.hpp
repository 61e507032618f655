// Reads the property maps of amil::columns(), on the calling thread.
#pragma once

#include <amil/boost_graph/copied_tables.hpp>
#include <amil/boost_graph/requirements.hpp>
#include <amil/columns.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

namespace amil::detail {

// std::optional and boost::optional.
template <class T>
using has_value_of = decltype(std::declval<const T&>().has_value());
template <class T>
constexpr bool is_optional = boost::is_detected_v<has_value_of, T>;

template <class T, bool = is_optional<T>>
struct cell_type {
  using type = T;
};
template <class T>
struct cell_type<T, true> {
  using type = typename T::value_type;
};
template <class Map>
using cell_of = typename cell_type<value_of<Map>>::type;

template <class T>
constexpr bool is_text =
    std::is_convertible_v<const T&, std::string_view> || std::is_same_v<T, char>;
template <class T>
constexpr bool is_code = (std::is_integral_v<T> && is_number<T>) || std::is_enum_v<T>;
template <class T>
constexpr bool is_time = false;
template <class Duration>
inline constexpr bool is_time<std::chrono::time_point<std::chrono::system_clock, Duration>> = true;

// Text may spell a cell of any kind, as in a file.
template <amil_kind Kind, class Cell>
constexpr bool fits_kind() {
  using element = element_of<const Cell>;
  constexpr bool any = Kind == AMIL_AUTOMATIC;
  return is_text<Cell> || (is_number<Cell> && Kind != AMIL_TEXT && Kind != AMIL_VECTOR) ||
         (is_code<Cell> && (any || Kind == AMIL_CATEGORY)) ||
         (is_time<Cell> && (any || Kind == AMIL_DATE)) ||
         (is_number<element> && (any || Kind == AMIL_VECTOR)) ||
         (is_code<element> && Kind == AMIL_TAGS) ||
         (is_text<element> && (any || Kind == AMIL_TAGS));
}

template <class Column, class Vertex>
constexpr bool is_mapped_column() {
  using map = decltype(Column::map);
  if constexpr (has_category<map, boost::readable_property_map_tag> && has_key<map, Vertex>) {
    return fits_kind<Column::kind, cell_of<map>>();
  }
  return false;
}

template <class Vertex, class... Columns>
constexpr bool are_mapped_columns(const column_maps<Columns...>*) {
  return (is_mapped_column<Columns, Vertex>() && ...);
}

template <class Cell>
void append_cell(const Cell& cell, std::string& out) {
  if constexpr (std::is_enum_v<Cell>) {
    out += std::to_string(+static_cast<std::underlying_type_t<Cell>>(cell));
  } else if constexpr (is_code<Cell>) {
    out += std::to_string(+cell);
  } else if constexpr (std::is_pointer_v<Cell>) {
    out += cell != nullptr ? cell : "";
  } else if constexpr (std::is_same_v<Cell, char>) {
    out += cell;
  } else if constexpr (is_text<Cell>) {
    out += std::string_view(cell);
  } else {
    for (const auto& tag : cell) {
      append_cell(tag, out);
      out += '|';
    }
  }
}

// Calls visit(position, cell) for each of the table's rows that has one, and then done().
template <class Vertex, class Map, class Visit, class Done>
void for_each_cell(const copied_table& table, const std::vector<Vertex>& vertices, Map& map,
                   Visit visit, Done done) {
  for (std::size_t i = 0; i < table.rows().size(); ++i, done()) {
    const auto& value = value_at(map, vertices[table.rows()[i]]);
    if constexpr (is_optional<value_of<Map>>) {
      if (value.has_value()) visit(i, *value);
    } else {
      visit(i, value);
    }
  }
}

template <class Number, class Vertex, class Map>
void copy_vectors(const copied_table& table, const std::vector<Vertex>& vertices, Map& map,
                  copied_column& column, buffer<Number>& out) {
  std::uint64_t& width = column.view.width;
  const auto copy = [&](std::size_t i, const auto& numbers) {
    const std::size_t length = length_of(numbers);
    if (length == 0) return;
    if (width == 0) out.assign(table.rows().size() * (width = length), NAN);
    if (length != width) {
      throw error(AMIL_INVALID_INPUT,
                  "The column '" + column.name + "' has " + std::to_string(length) +
                      " numbers at " + table.namer()(table.rows()[i]) + ", but " +
                      std::to_string(width) +
                      " before. Give every vertex the same number, or none at all.");
    }
    std::copy(begin(numbers), end(numbers), out.data() + i * width);
  };
  for_each_cell(table, vertices, map, copy, [] {});
  // Without a value it has no width, which empty text does not need.
  if (width == 0) column.view.storage = AMIL_UTF8;
  if (width == 0) column.ends.resize(table.rows().size() + 1, 0);
}

template <amil_kind Kind, class Map, class Vertex>
void copy_column(mapped_column<Kind, Map> from, const std::vector<Vertex>& vertices,
                 copied_table& table) {
  using cell = cell_of<Map>;
  using element = element_of<const cell>;
  constexpr bool coded = std::is_enum_v<cell> || (is_code<cell> && Kind == AMIL_CATEGORY);
  if constexpr (is_time<cell> || (is_number<cell> && !coded)) {
    copied_column& column = table.add_column(from.name, Kind, AMIL_FLOAT64);
    column.view.seconds_per_tick = is_time<cell> ? 1 : 0;
    column.doubles.assign(table.rows().size(), NAN);
    const auto copy = [&](std::size_t i, const cell& value) {
      if constexpr (is_time<cell>) {
        column.doubles[i] = std::chrono::duration<double>(value.time_since_epoch()).count();
      } else {
        column.doubles[i] = static_cast<double>(value);
      }
    };
    for_each_cell(table, vertices, from.map, copy, [] {});
  } else if constexpr (std::is_same_v<element, float>) {
    copied_column& column = table.add_column(from.name, Kind, AMIL_FLOAT32);
    copy_vectors(table, vertices, from.map, column, column.floats);
  } else if constexpr (is_number<element> && Kind != AMIL_TAGS) {
    copied_column& column = table.add_column(from.name, Kind, AMIL_FLOAT64);
    copy_vectors(table, vertices, from.map, column, column.doubles);
  } else {
    const amil_kind kind = coded ? AMIL_CATEGORY : is_text<cell> ? Kind : AMIL_TAGS;
    copied_column& column = table.add_column(from.name, kind, AMIL_UTF8);
    column.view.declared_text = 1;
    for_each_cell(
        table, vertices, from.map,
        [&](std::size_t, const cell& value) { append_cell(value, column.text); },
        [&] { column.add_text({}); });
  }
}

template <class Vertex, class... Columns>
void copy_columns(const column_maps<Columns...>& given, const std::vector<Vertex>& vertices,
                  copied_tables& tables) {
  std::apply(
      [&](const auto&... each) { (copy_column(each, vertices, tables.of_type(each.type)), ...); },
      given.maps);
}

}  // namespace amil::detail
