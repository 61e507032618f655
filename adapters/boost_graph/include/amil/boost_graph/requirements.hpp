// What amil_embed needs of a graph and of its property maps, as traits that never fail to compile.
#pragma once

#include <boost/graph/graph_traits.hpp>
#include <boost/property_map/property_map.hpp>
#include <boost/type_traits/detected.hpp>
#include <boost/type_traits/is_detected.hpp>

#include <cstddef>
#include <iterator>
#include <tuple>
#include <type_traits>
#include <utility>

namespace amil::detail {

template <class T>
using plain = std::remove_cv_t<std::remove_reference_t<T>>;

// Graphs

template <class Graph>
using vertex_of = typename boost::graph_traits<Graph>::vertex_descriptor;
template <class Graph>
using edge_of = typename boost::graph_traits<Graph>::edge_descriptor;
template <class Graph>
using vertices_of = decltype(vertices(std::declval<const Graph&>()));

// graph_traits does not compile for a type that is no graph, so vertices(g) is tried first.
template <class Graph>
constexpr bool is_embeddable_graph() {
  if constexpr (boost::is_detected_v<vertices_of, Graph>) {
    return boost::is_incidence_graph<Graph>::value || boost::is_edge_list_graph<Graph>::value;
  }
  return false;
}

// Ranges

using std::begin;
using std::end;

template <class Range>
using iterator_of = decltype(begin(std::declval<Range&>()));
template <class Range>
using element_reference_of = decltype(*std::declval<iterator_of<Range>>());
template <class Range>
using element_of = plain<boost::detected_t<element_reference_of, Range>>;
template <class Range>
using resize_of = decltype(std::declval<Range&>().resize(std::size_t{}));

template <class Range>
std::size_t length_of(Range& range) {
  return static_cast<std::size_t>(std::distance(begin(range), end(range)));
}

// Property maps

template <class Map>
using key_of = typename boost::property_traits<Map>::key_type;
template <class Map>
using value_of = std::remove_cv_t<typename boost::property_traits<Map>::value_type>;
template <class Map>
using category_of = typename boost::property_traits<Map>::category;
template <class Map>
using subscript_of = decltype(std::declval<Map&>()[std::declval<const key_of<Map>&>()]);

template <class Map, class Tag>
constexpr bool has_category = std::is_convertible_v<boost::detected_t<category_of, Map>, Tag>;
template <class Map, class Key>
constexpr bool has_key = std::is_convertible_v<Key, boost::detected_t<key_of, Map>>;
// Takes any key, whatever its key_type says.
template <class Value, class Stated, class Key>
inline constexpr bool has_key<boost::static_property_map<Value, Stated>, Key> = true;

// Prefers map[key], since get() returns a copy or a const reference for some writable maps.
template <class Map, class Key>
decltype(auto) value_at(Map& map, const Key& key) {
  if constexpr (boost::is_detected_v<subscript_of, Map>) {
    return map[key];
  } else {
    return get(map, key);
  }
}

template <class Map>
using reference_of = decltype(value_at(std::declval<Map&>(), std::declval<const key_of<Map>&>()));

// Values

// A range of char is text, which must not pass for numbers.
template <class T>
constexpr bool is_number = std::is_arithmetic_v<T> && !std::is_same_v<T, char>;

template <class T>
using tuple_size_of = decltype(std::tuple_size<T>::value);

template <class T>
constexpr bool is_sparse_entry() {
  if constexpr (boost::is_detected_v<tuple_size_of, T>) {
    if constexpr (std::tuple_size<T>::value == 2) {
      return std::is_integral_v<plain<std::tuple_element_t<0, T>>> &&
             is_number<plain<std::tuple_element_t<1, T>>>;
    }
  }
  return false;
}

template <class Map, class Vertex>
constexpr bool is_attribute_map() {
  if constexpr (has_category<Map, boost::readable_property_map_tag> && has_key<Map, Vertex>) {
    using element = element_of<const value_of<Map>>;
    return is_number<value_of<Map>> || is_number<element> || is_sparse_entry<element>();
  }
  return false;
}

template <class Map, class Edge>
constexpr bool is_weight_map() {
  if constexpr (has_category<Map, boost::readable_property_map_tag> && has_key<Map, Edge>) {
    return is_number<value_of<Map>>;
  }
  return false;
}

// Whether assigning to the elements of map[key] reaches the map's own storage: the map returns
// a reference that is not const, or a view such as a span, which is writable even when const.
template <class Map>
constexpr bool writes_in_place() {
  if constexpr (has_category<Map, boost::readable_property_map_tag>) {
    using reference = reference_of<Map>;
    using target = std::conditional_t<std::is_lvalue_reference_v<reference>,
                                      std::remove_reference_t<reference>, const plain<reference>>;
    return std::is_same_v<boost::detected_t<element_reference_of, target>, element_of<target>&>;
  }
  return false;
}

template <class Map, class Vertex>
constexpr bool is_embedding_map() {
  if constexpr (has_key<Map, Vertex>) {
    // Boost also calls the maps of a const graph lvalue maps, although put() cannot compile.
    constexpr bool takes_put = has_category<Map, boost::writable_property_map_tag> &&
                               !has_category<Map, boost::lvalue_property_map_tag>;
    return std::is_floating_point_v<element_of<value_of<Map>>> &&
           (writes_in_place<Map>() || takes_put);
  }
  return false;
}

}  // namespace amil::detail
