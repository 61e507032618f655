// Reads an attribute map. The map itself is used only on the calling thread, since even reading
// changes some maps. Rows that it stores are then reached by iterators, in parallel and uncopied.
#pragma once

#include <amil/boost_graph/attribute_rows.hpp>
#include <amil/boost_graph/requirements.hpp>
#include <amil/boost_graph/workers.hpp>

#include <boost/range/iterator_range_core.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>
#if __cplusplus >= 202002L
#include <ranges>
#endif

namespace amil::detail {

// A range whose iterators outlive it.
template <class Range>
#if __cplusplus >= 202002L
constexpr bool is_view = std::ranges::enable_borrowed_range<Range>;
#else
constexpr bool is_view = false;
#endif
template <class Iterator>
inline constexpr bool is_view<boost::iterator_range<Iterator>> = true;

template <class Map>
using row_of = const plain<reference_of<Map>>;

template <class Map>
constexpr bool lends_rows = std::is_lvalue_reference_v<element_reference_of<row_of<Map>>> &&
                            (std::is_lvalue_reference_v<reference_of<Map>> ||
                             is_view<plain<reference_of<Map>>>);

// Where each row starts, or nothing if the map hands out one scratch row again and again.
// Call it after a first pass over the map, which may make it grow and move its rows.
template <class Vertex, class Map>
std::vector<iterator_of<row_of<Map>>> borrow_rows(const std::vector<Vertex>& vertices, Map& map) {
  std::vector<iterator_of<row_of<Map>>> starts;
  starts.reserve(vertices.size());
  const void* previous = nullptr;
  for (const Vertex& vertex : vertices) {
    const auto& row = value_at(map, vertex);
    if (std::is_lvalue_reference_v<reference_of<Map>> || begin(row) != end(row)) {
      const void* place = std::addressof(row);
      if constexpr (!std::is_lvalue_reference_v<reference_of<Map>>) {
        place = std::addressof(*begin(row));
      }
      if (std::exchange(previous, place) == place) return {};
    }
    starts.push_back(begin(row));
  }
  return starts;
}

template <class Vertex, class Map>
attribute_rows read_dense(const std::vector<Vertex>& vertices, Map& map, const vertex_namer& name) {
  attribute_rows table(vertices.size());
  if constexpr (lends_rows<Map>) {
    for (std::size_t row = 0; row < vertices.size(); ++row) {
      const auto& values = value_at(map, vertices[row]);
      table.measure(row, length_of(values), name);
    }
    if (auto starts = borrow_rows(vertices, map); !starts.empty()) {
      table.copy_row = [rows = std::move(starts), width = table.width](auto row, float* out) {
        std::copy_n(rows[row], width, out);
      };
      return table;
    }
  }
  for (std::size_t row = 0; row < vertices.size(); ++row) {
    const auto& values = value_at(map, vertices[row]);
    table.measure(row, length_of(values), name);
    std::copy(begin(values), end(values), table.own_row(row));
  }
  return table;
}

// Fills the room that `table` has for a sparse row.
template <class Iterator>
void copy_entries(Iterator entry, std::size_t row, attribute_rows& table,
                  const vertex_namer& name) {
  for (std::size_t at = table.offsets[row]; at < table.offsets[row + 1]; ++at, ++entry) {
    const auto& [column, value] = *entry;
    // A negative column wraps around, past the limit.
    if (static_cast<std::uint64_t>(column) >= AMIL_MAX_COLUMNS) {
      throw error(AMIL_INVALID_INPUT, "There is a column " + std::to_string(column) + " at " +
                                          name(row) + ". Columns go from 0 to " +
                                          std::to_string(AMIL_MAX_COLUMNS - 1) + ".");
    }
    table.indices[at] = static_cast<std::uint32_t>(column);
    table.values[at] = static_cast<float>(value);
  }
}

template <class Vertex, class Map>
attribute_rows read_sparse(const std::vector<Vertex>& vertices, Map& map, const vertex_namer& name,
                           [[maybe_unused]] const workers& pool) {
  attribute_rows table(vertices.size());
  table.offsets.assign(vertices.size() + 1, 0);
  const auto measure = [&](std::size_t row, const auto& entries) {
    table.offsets[row + 1] = table.offsets[row] + length_of(entries);
    table.missing[row] = begin(entries) == end(entries);
  };
  const auto make_room = [&](std::size_t rows) {
    table.indices.resize(table.offsets[rows]);
    table.values.resize(table.offsets[rows]);
  };

  std::size_t copied = 0;
  if constexpr (lends_rows<Map>) {
    for (std::size_t row = 0; row < vertices.size(); ++row) {
      measure(row, value_at(map, vertices[row]));
    }
    const auto starts = borrow_rows(vertices, map);
    copied = starts.size();
    make_room(copied);
    pool.for_each_block(copied, [&](std::size_t first, std::size_t last) {
      for (std::size_t row = first; row < last; ++row) copy_entries(starts[row], row, table, name);
    });
  }
  for (std::size_t row = copied; row < vertices.size(); ++row) {
    const auto& entries = value_at(map, vertices[row]);
    measure(row, entries);
    make_room(row + 1);
    copy_entries(begin(entries), row, table, name);
  }

  std::uint32_t width = 0;
  for (const std::uint32_t column : table.indices) width = std::max(width, column + 1);
  table.width = width;
  return table;
}

template <class Vertex, class Map>
attribute_rows read_attributes(const std::vector<Vertex>& vertices, Map map,
                               const vertex_namer& name, [[maybe_unused]] const workers& pool) {
  if constexpr (is_number<value_of<Map>>) {
    attribute_rows table(vertices.size());
    for (std::size_t row = 0; row < vertices.size(); ++row) {
      table.measure(row, 1, name);
      *table.own_row(row) = static_cast<float>(value_at(map, vertices[row]));
    }
    return table;
  } else if constexpr (is_number<element_of<const value_of<Map>>>) {
    return read_dense(vertices, map, name);
  } else {
    return read_sparse(vertices, map, name, pool);
  }
}

}  // namespace amil::detail
