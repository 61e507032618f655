#include "adapters/report/planted_graph.hpp"

#include <amil/library.hpp>

#include <cmath>
#include <stdexcept>

#include "ops/points/points.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::report {
namespace {

constexpr std::size_t draws_per_task = 16384;

double fraction(std::uint32_t bits) { return bits * 0x1p-32; }

// A number within the part-th of `parts` equal slices of [0, total), for `position` in [0, 1).
std::size_t within_slice(std::size_t total, std::size_t parts, std::size_t part, double position) {
  const std::size_t first = part * total / parts;
  const std::size_t end = (part + 1) * total / parts;
  return first + static_cast<std::size_t>(position * (end - first));
}

// Community c owns the c-th slice of `order`, with its hubs first.
void draw_edges(const planted_settings& settings, const std::vector<std::uint32_t>& order,
                planted_graph& graph) {
  const ops::random_stream random(settings.seed, "planted edges");
  // Rank u^(a / (a − 1)) is drawn as often as a Pareto(a) weight of that rank would be.
  const double skew = settings.heavy_tailed ? 1.8 / 0.8 : 1;
  const auto member = [&](std::size_t community, std::uint32_t bits) {
    const double rank = std::pow(fraction(bits), skew);
    return order[within_slice(settings.vertices, settings.communities, community, rank)];
  };
  const std::size_t edges = std::llround(settings.vertices * settings.degree / 2);
  graph.sources.resize(edges);
  graph.targets.resize(edges);
  ops::parallel_blocks(edges, draws_per_task, [&](std::size_t first, std::size_t count) {
    for (std::size_t edge = first; edge < first + count; ++edge) {
      const auto [home, away, source, target] = random.bits(edge);
      const bool stays = fraction(random.bits(edge, 1)[0]) < settings.homophily;
      graph.sources[edge] = member(home % settings.communities, source);
      graph.targets[edge] = member((stays ? home : away) % settings.communities, target);
    }
  });
}

void draw_dense_attributes(const planted_settings& settings, planted_graph& graph) {
  ops::matrix centres(settings.communities, settings.columns);
  ops::random_stream(settings.seed, "planted centres").fill_gaussian(centres);
  graph.values.resize(settings.vertices * settings.columns);
  const ops::view rows{graph.values.data(), settings.vertices, settings.columns};
  const ops::random_stream noise(settings.seed, "planted noise");
  const float signal = settings.signal;
  ops::parallel_blocks(rows.rows, ops::rows_per_block(rows.columns),
                       [&](std::size_t first, std::size_t count) {
                         noise.fill_gaussian(rows.row_range(first, count), first);
                         for (std::size_t i = first; i < first + count; ++i) {
                           const float* centre = centres.row(graph.community[i]);
                           for (std::size_t j = 0; j < rows.columns; ++j) {
                             rows(i, j) += signal * centre[j];
                           }
                         }
                       });
}

void draw_words(const planted_settings& settings, planted_graph& graph) {
  const ops::random_stream random(settings.seed, "planted words");
  const std::size_t entries = settings.vertices * settings.words;
  graph.offsets.resize(settings.vertices + 1);
  for (std::size_t i = 0; i <= settings.vertices; ++i) graph.offsets[i] = i * settings.words;
  graph.values.assign(entries, 1);
  graph.indices.resize(entries);
  ops::parallel_blocks(entries, draws_per_task, [&](std::size_t first, std::size_t count) {
    for (std::size_t entry = first; entry < first + count; ++entry) {
      const auto bits = random.bits(entry);
      const std::size_t topic = fraction(bits[0]) < settings.signal
                                    ? graph.community[entry / settings.words]
                                    : bits[1] % settings.communities;
      // Squared, so that a topic has common words and rare ones.
      const double rank = fraction(bits[2]) * fraction(bits[2]);
      graph.indices[entry] = within_slice(settings.columns, settings.communities, topic, rank);
    }
  });
}

void check_planted(const planted_settings& settings) {
  if (settings.communities == 0 || settings.communities > settings.vertices ||
      settings.vertices > AMIL_MAX_VERTICES) {
    throw std::invalid_argument(
        "a planted graph needs at least one community, a vertex for each, and under 2^31 in all.");
  }
  if (!(settings.degree >= 0 && settings.homophily >= 0 && settings.homophily <= 1) ||
      settings.columns == 0) {
    throw std::invalid_argument(
        "a planted graph needs a degree of 0 or more, a homophily from 0 to 1, and a column.");
  }
}

}  // namespace

planted_graph plant_communities(const planted_settings& settings) {
  check_planted(settings);
  const std::size_t vertices = settings.vertices;
  const auto order = ops::random_sample(vertices, vertices, {settings.seed, "planted order"});
  planted_graph graph;
  graph.columns = settings.columns;
  graph.community.resize(vertices);
  ops::parallel_for(settings.communities, [&](std::size_t community) {
    const std::size_t end = within_slice(vertices, settings.communities, community + 1, 0);
    for (auto i = within_slice(vertices, settings.communities, community, 0); i < end; ++i) {
      graph.community[order[i]] = community;
    }
  });
  draw_edges(settings, order, graph);
  if (settings.words > 0) {
    draw_words(settings, graph);
  } else {
    draw_dense_attributes(settings, graph);
  }
  return graph;
}

amil_arcs planted_graph::arcs() const {
  auto view = sized<amil_arcs>();
  view.vertices = community.size();
  view.count = sources.size();
  view.sources = sources.data();
  view.targets = targets.data();
  return view;
}

amil_attributes planted_graph::attributes() const {
  auto view = sized<amil_attributes>();
  view.rows = community.size();
  view.columns = columns;
  view.values = values.data();
  view.offsets = offsets.empty() ? nullptr : offsets.data();
  view.indices = indices.empty() ? nullptr : indices.data();
  view.entries = indices.size();
  return view;
}

}  // namespace amil::report
