// Numbers the vertices in the order of vertices(g). Neither num_vertices nor vertex_index will do:
// a filtered graph counts its hidden vertices, and a listS graph's index is often left unset.
#pragma once

#include <amil/boost_graph/requirements.hpp>
#include <amil/buffer.hpp>
#include <amil/library.hpp>

#include <boost/container_hash/hash.hpp>
#include <boost/graph/properties.hpp>
#include <boost/range/iterator_range_core.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <vector>

namespace amil::detail {

// What an error message calls the vertex in a row.
using vertex_namer = std::function<std::string(std::size_t row)>;

// From distinct integer keys to their positions. Every arc is looked up, so it takes the cheapest
// form that the keys allow: nothing, an array, or a hash table with one probe in most cases.
class row_table {
 public:
  // The row of a key that is not there. The library refuses it as out of range.
  static constexpr std::uint32_t none = UINT32_MAX;

  row_table() = default;

  explicit row_table(const std::vector<std::uint64_t>& keys) {
    if (keys.empty()) return;
    const std::uint64_t largest = *std::max_element(keys.begin(), keys.end());
    if (largest == keys.size() - 1 && std::is_sorted(keys.begin(), keys.end())) return;

    if (largest / 8 < keys.size()) {
      rows_.assign(largest + 1, none);
      for (std::uint32_t row = 0; row < keys.size(); ++row) rows_[keys[row]] = row;
    } else {
      while ((std::size_t{1} << bits_) < 2 * keys.size()) ++bits_;
      slots_.assign(std::size_t{1} << bits_, {0, none});
      for (std::uint32_t row = 0; row < keys.size(); ++row) {
        slots_[slot_for(keys[row])] = {keys[row], row};
      }
    }
  }

  std::uint32_t operator[](std::uint64_t key) const {
    if (!slots_.empty()) return slots_[slot_for(key)].row;
    if (!rows_.empty()) return key < rows_.size() ? rows_[key] : none;
    return static_cast<std::uint32_t>(key);
  }

  buffer<std::uint32_t> rows_of(const std::vector<std::uint64_t>& keys) const {
    buffer<std::uint32_t> rows(keys.size());
    std::transform(keys.begin(), keys.end(), rows.begin(),
                   [this](auto key) { return (*this)[key]; });
    return rows;
  }

 private:
  struct slot {
    std::uint64_t key;
    std::uint32_t row;
  };

  // Fibonacci hashing spreads evenly spaced keys, as addresses are, with hardly a collision.
  std::size_t slot_for(std::uint64_t key) const {
    std::size_t at = (key * 0x9E3779B97F4A7C15U) >> (64 - bits_);
    while (slots_[at].row != none && slots_[at].key != key) at = (at + 1) & (slots_.size() - 1);
    return at;
  }

  buffer<std::uint32_t> rows_;
  buffer<slot> slots_;
  int bits_ = 1;
};

template <class Graph>
using vertex_index_of = decltype(get(boost::vertex_index, std::declval<const Graph&>(),
                                     std::declval<vertex_of<Graph>>()));

template <class Graph>
class vertex_rows {
 public:
  using vertex = vertex_of<Graph>;

  explicit vertex_rows(const Graph& graph) : graph_(graph) {
    std::vector<std::uint64_t> keys;
    for (const vertex& each : boost::make_iterator_range(vertices(graph))) {
      if (list_.size() == AMIL_MAX_VERTICES) {
        throw error(AMIL_INVALID_INPUT, "The graph has more vertices than the limit of " +
                                            std::to_string(AMIL_MAX_VERTICES) + ".");
      }
      if constexpr (needs_hashing()) hashed_.emplace(each, list_.size());
      list_.push_back(each);
      keys.push_back(key(each));
    }
    table_ = row_table(keys);
  }

  const std::vector<vertex>& list() const { return list_; }
  const row_table& table() const { return table_; }
  std::uint32_t operator()(const vertex& each) const { return table_[key(each)]; }

  // An integer that no other vertex has.
  std::uint64_t key(const vertex& each) const {
    if constexpr (std::is_pointer_v<vertex>) {
      return reinterpret_cast<std::uintptr_t>(each);
    } else if constexpr (std::is_scalar_v<vertex>) {
      return static_cast<std::uint64_t>(each);
    } else if constexpr (needs_hashing()) {
      return hashed_.at(each);
    } else {
      return get(boost::vertex_index, graph_, each);
    }
  }

  vertex_namer namer() const {
    if constexpr (std::is_integral_v<vertex>) {
      return [this](std::size_t row) { return "vertex " + std::to_string(list_.at(row)); };
    } else {
      return [](std::size_t row) { return "vertex " + std::to_string(row) + " of vertices(g)"; };
    }
  }

 private:
  static constexpr bool needs_hashing() {
    if constexpr (std::is_scalar_v<vertex>) {
      return false;
    } else {
      return !boost::is_detected_v<vertex_index_of, Graph>;
    }
  }

  using hash_map = std::unordered_map<vertex, std::size_t, boost::hash<vertex>>;

  const Graph& graph_;
  std::vector<vertex> list_;
  std::conditional_t<needs_hashing(), hash_map, std::nullptr_t> hashed_{};
  row_table table_;
};

}  // namespace amil::detail
