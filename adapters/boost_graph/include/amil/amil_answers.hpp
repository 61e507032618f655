// Labels, communities and nearest vertices of a Boost.Graph graph. `props` is what amil_embed was
// given, with its embedding map filled. If a call throws, the caller's properties are as they were.
//
//   amil::amil_embed(graph, props);
//   amil::amil_predict(graph, props, amil::labels(get(&Paper::topic, graph)));
#pragma once

#include <amil/answers.hpp>
#include <amil/boost_graph/graph_subject.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace amil {

// Labels are text, numbers or enums, or a std::optional of one.
template <class KnownMap, class PredictedMap, class ConfidenceMap = no_map>
struct label_maps {
  // Adds a map that gets the chance that each label is right.
  template <class Map>
  [[nodiscard]] label_maps<KnownMap, PredictedMap, Map> confidence(Map map) const {
    return {known_map, predicted_map, std::move(map), placeholders};
  }

  // Adds a value that stands for no label. See amil_labels for those that always do.
  template <class Label>
  [[nodiscard]] label_maps unknown(const Label& value) const;

  KnownMap known_map;
  PredictedMap predicted_map;
  ConfidenceMap confidence_map;
  std::vector<std::string> placeholders;
};

// `predicted` gets the known labels too.
template <class KnownMap, class PredictedMap>
label_maps<KnownMap, PredictedMap> labels(KnownMap known, PredictedMap predicted) {
  return {std::move(known), std::move(predicted), {}, {}};
}

// Fills the gaps of one map.
template <class Map>
label_maps<Map, Map> labels(Map map) {
  return labels(map, map);
}

struct label_result {
  amil_label_summary labels;
  double expected_accuracy;  // By cross-validation. NaN if no class has two examples.
};

template <class Vertex>
struct community {
  std::size_t vertices;
  std::vector<std::string> traits;  // Its most telling words and values, from amil::columns().
  std::vector<Vertex> typical;
};

namespace detail {

template <class Label>
const Label& bare_label(const Label& label) {
  return label;
}
template <class Label>
const Label& bare_label(const std::optional<Label>& label) {
  return label.value();
}

template <class Label>
std::string label_text(const Label& label) {
  if constexpr (std::is_enum_v<Label>) {
    return std::to_string(+static_cast<std::underlying_type_t<Label>>(label));
  } else if constexpr (std::is_same_v<Label, char>) {
    return label != '\0' ? std::string(1, label) : std::string();
  } else {
    static_assert(std::is_arithmetic_v<Label> || std::is_convertible_v<Label, std::string_view>,
                  "amil_predict needs labels that are text, numbers or enums.");
    return setting("", label).value;
  }
}
template <class Label>
std::string label_text(const std::optional<Label>& label) {
  return label ? label_text(*label) : std::string();
}

}  // namespace detail

template <class KnownMap, class PredictedMap, class ConfidenceMap>
template <class Label>
auto label_maps<KnownMap, PredictedMap, ConfidenceMap>::unknown(const Label& value) const
    -> label_maps {
  label_maps more = *this;
  more.placeholders.push_back(detail::label_text(value));
  return more;
}

// Predicts a label for each vertex that has none, unless no vertex of its type has one.
template <class Graph, class Props, class KnownMap, class PredictedMap, class ConfidenceMap>
label_result amil_predict(const Graph& graph, const Props& props,
                          label_maps<KnownMap, PredictedMap, ConfidenceMap> maps,
                          const options& given = {}, const library& library = library::linked()) {
  detail::graph_subject<Graph> rows(graph, props, given, library);
  std::string text;
  std::vector<std::int64_t> ends{0};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    text += detail::label_text(detail::value_of<KnownMap>(get(maps.known_map, rows[row])));
    ends.push_back(static_cast<std::int64_t>(text.size()));
  }
  auto column = sized<amil_column>();
  column.storage = AMIL_UTF8;
  column.rows = rows.size();
  column.values = text.data();
  column.offsets64 = ends.data();
  const prediction found = predict(rows.about(), {column, maps.placeholders});

  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (found.examples[row] == no_vertex) continue;
    const std::size_t example = found.known[row] != 0 ? row : found.examples[row];
    const detail::value_of<KnownMap> label = get(maps.known_map, rows[example]);
    put(maps.predicted_map, rows[row], detail::bare_label(label));
    if constexpr (detail::is_given<ConfidenceMap>) {
      put(maps.confidence_map, rows[row], found.confidences[row]);
    }
  }
  return {found.labels, found.expected_accuracy};
}

// Writes each vertex's community, of which the largest is number 0. With `count` of 0 it chooses
// how many there are.
template <class Graph, class Props, class ClusterMap>
std::vector<community<detail::vertex_of<Graph>>> amil_cluster(
    const Graph& graph, const Props& props, ClusterMap cluster_map, std::size_t count = 0,
    const options& given = {}, const library& library = library::linked()) {
  detail::graph_subject<Graph> rows(graph, props, given, library);
  clustering found = cluster(rows.about(), count);
  std::vector<community<detail::vertex_of<Graph>>> communities;
  for (cluster_description& each : found.descriptions) {
    communities.push_back({each.vertices, std::move(each.traits), {}});
    for (const std::uint32_t row : each.typical) communities.back().typical.push_back(rows[row]);
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    put(cluster_map, rows[row], static_cast<detail::value_of<ClusterMap>>(found.clusters[row]));
  }
  return communities;
}

// Writes each vertex's nearest, as a sequence of vertices or of (vertex, cosine) pairs, and returns
// the recall. The search's queries, if any, are positions in vertices(g).
template <class Graph, class Props, class NearestMap>
double amil_similar(const Graph& graph, const Props& props, NearestMap nearest_map,
                    const search& wanted = {}, const options& given = {},
                    const library& library = library::linked()) {
  const auto without_attributes = amil::props(props.embedding_map).types(props.names.type_map);
  detail::graph_subject<Graph> rows(graph, without_attributes, given, library);
  const neighbour_lists found = similar(rows.about(), wanted);
  detail::write_lists(rows, wanted.queries ? &*wanted.queries : nullptr, found.top,
                      found.neighbours.data(), found.similarities.data(), nearest_map);
  return found.recall;
}

}  // namespace amil
