// Labels, communities and nearest vertices, for callers that hold plain arrays.
// Boost.Graph programs include <amil/amil_answers.hpp> instead.
#pragma once

#include <amil/subject.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace amil {

// A label for each vertex, and the values that stand for none. See amil_labels.
struct known_labels {
  amil_column column;
  std::vector<std::string> unknown{};
};

// A class is named by its example: the first vertex known to be in it.
struct label_classes {
  std::vector<std::uint32_t> examples;  // For each vertex; `no_vertex` if its label is unknown.
  amil_label_summary summary = sized<amil_label_summary>();
};

struct prediction {
  // For each vertex. A type without any known label gets `no_vertex`.
  std::vector<std::uint32_t> examples;
  std::vector<float> confidences;
  std::vector<std::uint8_t> known;
  amil_label_summary labels = sized<amil_label_summary>();
  double expected_accuracy = 0;
};

struct cluster_description {
  std::size_t vertices = 0;
  std::vector<std::string> traits;     // Its most telling words and values. Only tables give them.
  std::vector<std::uint32_t> typical;  // The members nearest to its centre.
};

struct clustering {
  std::vector<std::uint32_t> clusters;            // For each vertex. The largest is number 0.
  std::vector<cluster_description> descriptions;  // For each cluster.
};

struct search {
  std::size_t top = 10;
  std::optional<std::vector<std::uint32_t>> queries{};  // Each vertex in turn, if not given.
  std::string among{};  // A type, or "all". Empty keeps each search within the query's own type.
  bool approximate = false;
};

// `top` for each query, the nearest first. A list that has too few candidates ends in `no_vertex`.
struct neighbour_lists {
  std::size_t top = 0;
  detail::buffer<std::uint32_t> neighbours;
  detail::buffer<float> similarities;
  double recall = 1;  // Measured on a sample, if the search was approximate.
};

namespace detail {

template <class Use>
void with_plain_labels(const known_labels& labels, Use use) {
  std::vector<const char*> unknown;
  unknown.reserve(labels.unknown.size());
  for (const std::string& each : labels.unknown) unknown.push_back(each.c_str());
  const amil_labels plain{sizeof(amil_labels), &labels.column, unknown.data(), unknown.size()};
  use(&plain);
}

}  // namespace detail

// Sorts labels into classes as `predict` does.
inline label_classes classes_of(const known_labels& labels,
                                const library& library = library::linked()) {
  label_classes found;
  found.examples.resize(labels.column.rows);
  detail::with_plain_labels(labels, [&](const amil_labels* plain) {
    library.call(&amil_api::label_classes, plain, found.examples.data(), &found.summary);
  });
  return found;
}

// Needs the embedding, and does better with the graph and the attributes.
inline prediction predict(const subject& about, const known_labels& labels) {
  prediction found;
  found.examples.resize(about.vertices);
  found.confidences.resize(about.vertices);
  found.known.resize(about.vertices);
  auto out = sized<amil_prediction>();
  out.examples = found.examples.data();
  out.confidences = found.confidences.data();
  out.known = found.known.data();
  out.labels = &found.labels;
  detail::with_plain_labels(labels, [&](const amil_labels* plain) {
    detail::question(about).ask(&amil_api::predict, plain, &out);
  });
  found.expected_accuracy = out.expected_accuracy;
  return found;
}

// Needs the embedding. With `clusters` of 0 it chooses the number.
inline clustering cluster(const subject& about, std::size_t clusters = 0) {
  struct listener {
    detail::question question;
    clustering found{};
  } call{detail::question(about)};
  call.found.clusters.resize(about.vertices);
  auto out = sized<amil_clustering>();
  out.wanted = clusters;
  out.clusters = call.found.clusters.data();
  out.context = &call;
  out.describe = [](void* context, const amil_cluster_description* one) {
    auto& self = *static_cast<listener*>(context);
    return self.question.relay.guard([&] {
      self.found.descriptions.push_back({one->vertices,
                                         {one->traits, one->traits + one->trait_count},
                                         {one->typical, one->typical + one->typical_count}});
    });
  };
  call.question.ask(&amil_api::cluster, &out);
  return std::move(call.found);
}

// Needs the embedding, and the graph only for its types. `top` is cut to the number of others.
inline neighbour_lists similar(const subject& about, const search& wanted = {}) {
  neighbour_lists found;
  found.top = std::min(wanted.top, std::max<std::size_t>(about.vertices, 2) - 1);
  const std::size_t lists = wanted.queries ? wanted.queries->size() : about.vertices;
  if (lists == 0) return found;
  found.neighbours.resize(lists * found.top);
  found.similarities.resize(lists * found.top);
  auto out = sized<amil_search>();
  out.queries = wanted.queries ? wanted.queries->data() : nullptr;
  out.query_count = wanted.queries ? lists : 0;
  out.top = found.top;
  out.among = wanted.among.empty() ? nullptr : wanted.among.c_str();
  out.approximate = wanted.approximate ? 1 : 0;
  out.neighbours = found.neighbours.data();
  out.similarities = found.similarities.data();
  detail::question(about).ask(&amil_api::similar, &out);
  found.recall = out.recall;
  return found;
}

}  // namespace amil
