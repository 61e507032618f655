// Writes the embedding to a vertex map. As with attributes, only the calling thread uses the map.
#pragma once

#include <amil/amil.hpp>
#include <amil/boost_graph/requirements.hpp>
#include <amil/boost_graph/vertex_rows.hpp>
#include <amil/boost_graph/workers.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace amil::detail {

template <class Value>
constexpr bool is_resizable = boost::is_detected_v<resize_of, Value>;

// The length of the map's values, if it cannot change.
template <class Vertex, class Map>
std::optional<std::size_t> fixed_length([[maybe_unused]] const std::vector<Vertex>& vertices,
                                        [[maybe_unused]] Map map,
                                        [[maybe_unused]] const vertex_namer& name) {
  using value = value_of<Map>;
  if constexpr (std::is_default_constructible_v<value>) {
    // An array. Eigen's has a resize() that accepts only its own length.
    const value fresh{};
    if (length_of(fresh) != 0) return length_of(fresh);
  }
  std::optional<std::size_t> length;
  if constexpr (!is_resizable<value> && writes_in_place<Map>()) {
    for (std::size_t row = 0; row < vertices.size(); ++row) {
      const auto& view = value_at(map, vertices[row]);
      if (length && length_of(view) != *length) {
        throw error(AMIL_INVALID_INPUT, "The embedding map has room for " +
                                            std::to_string(length_of(view)) + " numbers at " +
                                            name(row) + ", but for " + std::to_string(*length) +
                                            " at " + name(0) + ".");
      }
      length = length_of(view);
    }
  }
  return length;
}

// Allocating a million vectors costs more than filling them, so the workers do both. If memory
// runs out, no vertex has been changed yet.
template <class Vertex, class Map>
void replace_vectors(const std::vector<Vertex>& vertices, Map& map, const embedding& rows,
                     const workers& pool) {
  std::vector<value_of<Map>> fresh(vertices.size());
  pool.for_each_block(vertices.size(), [&](std::size_t first, std::size_t last) {
    for (std::size_t row = first; row < last; ++row) {
      fresh[row].assign(rows.row(row), rows.row(row + 1));
    }
  });
  for (std::size_t row = 0; row < vertices.size(); ++row) {
    value_at(map, vertices[row]) = std::move(fresh[row]);
  }
}

template <class Vertex, class Map>
void overwrite_rows(const std::vector<Vertex>& vertices, Map& map, const embedding& rows,
                    const workers& pool) {
  // A first pass also lets a map that grows on demand settle, before iterators into it are kept.
  for (const Vertex& vertex : vertices) {
    [[maybe_unused]] auto&& value = value_at(map, vertex);
    if constexpr (is_resizable<value_of<Map>>) value.resize(rows.dimensions());
  }
  std::vector<iterator_of<plain<reference_of<Map>>>> starts;
  starts.reserve(vertices.size());
  for (const Vertex& vertex : vertices) {
    auto&& value = value_at(map, vertex);
    starts.push_back(begin(value));
  }

  const auto copy = [&](std::size_t first, std::size_t last) {
    for (std::size_t row = first; row < last; ++row) {
      std::copy(rows.row(row), rows.row(row + 1), starts[row]);
    }
  };
  // Rising addresses prove that no two vertices share a row, which threads would race for.
  const auto not_rising = [](const auto& a, const auto& b) { return !std::less<>()(&*a, &*b); };
  if (std::adjacent_find(starts.begin(), starts.end(), not_rising) == starts.end()) {
    pool.for_each_block(starts.size(), copy);
  } else {
    copy(0, starts.size());
  }
}

template <class Vertex, class Map>
void write_embedding(const std::vector<Vertex>& vertices, Map map, const embedding& rows,
                     [[maybe_unused]] const workers& pool) {
  using value = value_of<Map>;
  if constexpr (writes_in_place<Map>()) {
    if constexpr (std::is_same_v<value, std::vector<element_of<value>>>) {
      if (!vertices.empty() && value_at(map, vertices[0]).capacity() < rows.dimensions()) {
        return replace_vectors(vertices, map, rows, pool);
      }
    }
    overwrite_rows(vertices, map, rows, pool);
  } else {
    value numbers{};
    if constexpr (is_resizable<value>) numbers.resize(rows.dimensions());
    for (std::size_t row = 0; row < vertices.size(); ++row) {
      std::copy(rows.row(row), rows.row(row + 1), begin(numbers));
      put(map, vertices[row], numbers);
    }
  }
}

}  // namespace amil::detail
