// The property maps of one call: attributes in, embeddings out, and optional edge weights.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace amil {

// Stands for a map that the caller left out.
struct no_map {};

namespace detail {
template <class Map>
constexpr bool is_given = !std::is_same_v<Map, no_map>;
}

template <class AttributeMap, class EmbeddingMap, class WeightMap = no_map>
struct property_maps {
  // Adds a map from edges to numbers that are not negative.
  template <class Map>
  [[nodiscard]] property_maps<AttributeMap, EmbeddingMap, Map> weights(Map map) const {
    return {attribute_map, embedding_map, std::move(map), column_count};
  }

  // States the number of columns of (column, value) attributes. It leaves room in the model for
  // columns that this graph does not use, and a later one may.
  [[nodiscard]] property_maps columns(std::size_t count) const {
    return {attribute_map, embedding_map, weight_map, count};
  }

  AttributeMap attribute_map;
  EmbeddingMap embedding_map;
  WeightMap weight_map;
  std::size_t column_count;  // 0 takes it from the attributes.
};

template <class AttributeMap, class EmbeddingMap>
property_maps<AttributeMap, EmbeddingMap> props(AttributeMap attributes, EmbeddingMap embedding) {
  return {std::move(attributes), std::move(embedding), {}, 0};
}

// For a graph without attributes: embeds its structure alone.
template <class EmbeddingMap>
property_maps<no_map, EmbeddingMap> props(EmbeddingMap embedding) {
  return {{}, std::move(embedding), {}, 0};
}

}  // namespace amil
