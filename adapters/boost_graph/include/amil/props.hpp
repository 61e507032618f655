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

template <class TypeMap = no_map, class IdMap = no_map>
struct name_maps {
  TypeMap type_map;
  IdMap id_map;
};

template <class AttributeMap, class EmbeddingMap, class WeightMap = no_map,
          class NameMaps = name_maps<>>
struct property_maps {
  // Adds a map from edges to numbers that are not negative.
  template <class Map>
  [[nodiscard]] property_maps<AttributeMap, EmbeddingMap, Map, NameMaps> weights(Map map) const {
    return {attribute_map, embedding_map, std::move(map), column_count, names};
  }

  // Adds a map from vertices to their types: text, integers or enums.
  template <class Map>
  [[nodiscard]] auto types(Map map) const {
    return named(name_maps<Map, decltype(names.id_map)>{std::move(map), names.id_map});
  }

  // Adds a map from vertices to the ids by which a model knows them in other graphs and interfaces.
  template <class Map>
  [[nodiscard]] auto ids(Map map) const {
    return named(name_maps<decltype(names.type_map), Map>{names.type_map, std::move(map)});
  }

  // States the number of columns of (column, value) attributes. It leaves room in the model for
  // columns that this graph does not use, and a later one may.
  [[nodiscard]] property_maps columns(std::size_t count) const {
    return {attribute_map, embedding_map, weight_map, count, names};
  }

  AttributeMap attribute_map;
  EmbeddingMap embedding_map;
  WeightMap weight_map;
  std::size_t column_count;  // 0 takes it from the attributes.
  NameMaps names{};

 private:
  template <class Maps>
  property_maps<AttributeMap, EmbeddingMap, WeightMap, Maps> named(Maps maps) const {
    return {attribute_map, embedding_map, weight_map, column_count, std::move(maps)};
  }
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
