#include "adapters/report/scores/links.hpp"

#include <fmt/format.h>
#include <tbb/parallel_sort.h>
#include <amil/library.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <stdexcept>

#include "ops/points/points.hpp"

namespace amil::report {
namespace {

// Unordered pairs are numbered (0,1), (0,2), (1,2), (0,3)…, so a direction cannot slip through.
using pair_numbers = std::vector<std::uint64_t>;

std::uint64_t pairs_among(std::uint64_t vertices) { return vertices * (vertices - 1) / 2; }

std::uint64_t number_of_pair(std::uint32_t a, std::uint32_t b) {
  return pairs_among(std::max(a, b)) + std::min(a, b);
}

vertex_pair pair_numbered(std::uint64_t number) {
  auto larger = static_cast<std::uint64_t>(std::sqrt(2.0 * number)) + 2;
  while (pairs_among(larger) > number) --larger;
  return {number - pairs_among(larger), larger};
}

pair_numbers linked_pairs(const amil_arcs& arcs) {
  pair_numbers linked;
  linked.reserve(arcs.count);
  for (std::size_t i = 0; i < arcs.count; ++i) {
    if (arcs.sources[i] == arcs.targets[i]) continue;
    if (arcs.weights != nullptr && arcs.weights[i] == 0) continue;
    linked.push_back(number_of_pair(arcs.sources[i], arcs.targets[i]));
  }
  tbb::parallel_sort(linked);
  linked.erase(std::unique(linked.begin(), linked.end()), linked.end());
  return linked;
}

// The rank-th number that `linked` lacks. Unlike drawing until one is free, it suits dense graphs.
std::uint64_t unlinked_pair(const pair_numbers& linked, std::uint64_t rank) {
  const auto past = std::ranges::partition_point(linked, [&](const std::uint64_t& number) {
    return number - (&number - linked.data()) <= rank;
  });
  return rank + (past - linked.begin());
}

// Two users are never linked, and telling that would pass for skill. Where nearly all pairs of the
// two types are linked, the pair of any types stays.
void match_types(const pair_numbers& linked, const ops::random_stream& random, link_split& split) {
  std::vector<std::vector<std::uint32_t>> of_type(split.names.type_count);
  for (std::uint32_t v = 0; v < split.vertices; ++v) of_type[split.type_of(v)].push_back(v);
  constexpr std::uint32_t attempts = 64;
  ops::for_each_index(split.held_out.size(), [&](std::size_t i) {
    const auto& firsts = of_type[split.type_of(split.held_out[i].first)];
    const auto& seconds = of_type[split.type_of(split.held_out[i].second)];
    for (std::uint32_t attempt = 1; attempt <= attempts; ++attempt) {
      const auto bits = random.bits(i, attempt);
      const std::uint32_t u = firsts[bits[0] % firsts.size()];
      const std::uint32_t v = seconds[bits[1] % seconds.size()];
      if (u == v || std::ranges::binary_search(linked, number_of_pair(u, v))) continue;
      split.unlinked[i] = std::minmax(u, v);
      return;
    }
  });
}

void keep_other_arcs(const amil_arcs& arcs, const pair_numbers& hidden, link_split& split) {
  std::vector<char> dropped(arcs.count);
  ops::for_each_index(arcs.count, [&](std::size_t i) {
    const std::uint64_t number = number_of_pair(arcs.sources[i], arcs.targets[i]);
    dropped[i] = arcs.sources[i] == arcs.targets[i] || std::ranges::binary_search(hidden, number);
  });
  for (std::size_t i = 0; i < arcs.count; ++i) {
    if (dropped[i]) continue;
    split.sources.push_back(arcs.sources[i]);
    split.targets.push_back(arcs.targets[i]);
    if (arcs.weights != nullptr) split.weights.push_back(arcs.weights[i]);
  }
}

std::vector<double> inner_products(ops::const_view rows, const std::vector<vertex_pair>& pairs) {
  std::vector<double> products(pairs.size());
  ops::for_each_index(pairs.size(), [&](std::size_t i) {
    products[i] =
        ops::precise_dot(rows.row(pairs[i].first), rows.row(pairs[i].second), rows.columns);
  });
  return products;
}

}  // namespace

link_split split_links(const amil_arcs& arcs, double share, std::uint64_t seed,
                       const amil_names_summary& names) {
  const pair_numbers linked = linked_pairs(arcs);
  const double wanted = std::round(share * linked.size());
  if (!(wanted >= 1 && wanted < linked.size())) {
    throw std::invalid_argument(fmt::format(
        "holding out {} of the graph's {} edges must leave one to test and one to train on.", share,
        linked.size()));
  }
  const std::uint64_t free_pairs = pairs_among(arcs.vertices) - linked.size();
  if (free_pairs == 0) {
    throw std::invalid_argument(
        "every pair of vertices is linked, so there is nothing to predict.");
  }

  pair_numbers hidden;
  for (const auto i : ops::random_sample(linked.size(), wanted, {seed, "held-out edges"})) {
    hidden.push_back(linked[i]);
  }
  tbb::parallel_sort(hidden);

  link_split split;
  split.vertices = arcs.vertices;
  split.edges = linked.size();
  split.named_by = arcs.names;
  split.names = names;
  split.held_out.resize(hidden.size());
  split.unlinked.resize(hidden.size());
  const ops::random_stream random(seed, "unlinked pairs");
  ops::for_each_index(hidden.size(), [&](std::size_t i) {
    split.held_out[i] = pair_numbered(hidden[i]);
    split.unlinked[i] = pair_numbered(unlinked_pair(linked, random.below(free_pairs, i)));
  });
  if (names.type_count > 1) match_types(linked, random, split);
  pair_numbers kept;
  std::ranges::set_difference(linked, hidden, std::back_inserter(kept));
  split.kept.resize(kept.size());
  ops::for_each_index(kept.size(), [&](std::size_t i) { split.kept[i] = pair_numbered(kept[i]); });
  keep_other_arcs(arcs, hidden, split);
  return split;
}

amil_arcs link_split::training_arcs() const {
  auto arcs = sized<amil_arcs>();
  arcs.vertices = vertices;
  arcs.names = named_by;
  arcs.count = sources.size();
  arcs.sources = sources.data();
  arcs.targets = targets.data();
  arcs.weights = weights.empty() ? nullptr : weights.data();
  return arcs;
}

ranking_scores score_links(ops::const_view embedding, const link_split& split) {
  return score_ranking(inner_products(embedding, split.held_out),
                       inner_products(embedding, split.unlinked));
}

}  // namespace amil::report
