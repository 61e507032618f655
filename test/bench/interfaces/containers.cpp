#include <amil/amil_embed.hpp>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/adjacency_matrix.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/filtered_graph.hpp>
#include <boost/graph/grid_graph.hpp>
#include <boost/graph/labeled_graph.hpp>
#include <boost/graph/reverse_graph.hpp>
#include <boost/graph/subgraph.hpp>

#include <array>
#include <cmath>
#include <fstream>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "adapters/report/planted_graph.hpp"
#include "ops/runtime/stopwatch.hpp"
#include "test/bench/interfaces/cases.hpp"

namespace amil::bench {
namespace {

using boost::adjacency_list;
using boost::listS;
using boost::undirectedS;
using boost::vecS;
using report::planted_graph;

struct bundle {
  std::vector<float> attributes, embedding;
};
using usual_graph = adjacency_list<vecS, vecS, undirectedS, bundle>;

std::span<const float> row_of(const planted_graph& data, std::size_t vertex) {
  return {data.values.data() + vertex * data.columns, data.columns};
}

template <class Graph>
void fill(Graph& graph, const planted_graph& data) {
  const auto [first, last] = vertices(graph);
  const std::vector<typename boost::graph_traits<Graph>::vertex_descriptor> list(first, last);
  for (std::size_t v = 0; v < list.size() && data.offsets.empty(); ++v) {
    graph[list[v]].attributes.assign(row_of(data, v).begin(), row_of(data, v).end());
  }
  for (std::size_t i = 0; i < data.sources.size(); ++i) {
    add_edge(list[data.sources[i]], list[data.targets[i]], graph);
  }
}

template <class Graph>
auto bundled(Graph& graph) {
  return props(get(&bundle::attributes, graph), get(&bundle::embedding, graph));
}

template <class Value>
auto external(std::vector<Value>& values) {
  return boost::make_iterator_property_map(values.begin(), boost::identity_property_map());
}

// Fills a graph, and times `call` on it.
template <class Graph = usual_graph, class Call>
timings on(const planted_graph& data, Call call) {
  Graph graph(data.community.size());
  fill(graph, data);
  return call(graph).timings;
}

template <class Graph>
timings with_bundles(const planted_graph& data) {
  return on<Graph>(data, [](Graph& graph) { return amil_embed(graph, bundled(graph)); });
}

timings c_table(const planted_graph& data) {
  ops::stopwatch clock;
  const amil_attributes attributes = data.attributes();
  embed(simple_graph(data.arcs()), &attributes);
  return {.total = clock.lap()};
}

timings compressed(const planted_graph& data) {
  std::vector<std::pair<std::size_t, std::size_t>> arcs;
  for (std::size_t i = 0; i < data.sources.size(); ++i) {
    arcs.emplace_back(data.sources[i], data.targets[i]);
  }
  boost::compressed_sparse_row_graph<boost::directedS, bundle> graph(
      boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(), data.community.size());
  for (std::size_t v = 0; v < num_vertices(graph); ++v) {
    graph[v].attributes.assign(row_of(data, v).begin(), row_of(data, v).end());
  }
  return amil_embed(graph, bundled(graph)).timings;
}

// Has the lattice's edges in place of the planted ones.
timings grid(const planted_graph& data) {
  const auto side = static_cast<std::size_t>(std::sqrt(data.community.size()));
  const boost::grid_graph<2> graph(boost::array<std::size_t, 2>{{side, side}});
  const auto index = get(boost::vertex_index, graph);
  std::vector<std::array<float, 64>> out(side * side);
  const auto in = boost::make_function_property_map<boost::array<std::size_t, 2>>(
      [&](const auto& cell) { return row_of(data, index[cell]); });
  return amil_embed(graph, props(in, make_iterator_property_map(out.begin(), index))).timings;
}

result filtered(usual_graph& graph) {
  const auto shown = +[](std::size_t vertex) { return vertex % 100 != 0; };
  return amil_embed(make_filtered_graph(graph, boost::keep_all(), shown), bundled(graph));
}

result labeled(usual_graph& graph) {
  boost::labeled_graph<usual_graph, std::string> wrapper;
  wrapper.graph() = graph;
  return amil_embed(wrapper, bundled(graph));
}

result again(usual_graph& graph) {
  amil_embed(graph, bundled(graph));
  return amil_embed(graph, bundled(graph));
}

result weighted(usual_graph& graph) {
  const auto weights = boost::make_function_property_map<usual_graph::edge_descriptor>(
      [&](auto edge) { return 1 + source(edge, graph) % 4; });
  return amil_embed(graph, bundled(graph).weights(weights));
}

result arrays(usual_graph& graph) {
  std::vector<std::array<double, 64>> out(num_vertices(graph));
  return amil_embed(graph, props(get(&bundle::attributes, graph), external(out)));
}

result copies(usual_graph& graph) {
  const auto in = boost::make_function_property_map<std::size_t>(
      [&](std::size_t vertex) { return graph[vertex].attributes; });
  return amil_embed(graph, props(in, get(&bundle::embedding, graph)));
}

result by_name(usual_graph& graph) {
  boost::dynamic_properties properties;
  for (std::size_t column = 0; column < graph[0].attributes.size(); ++column) {
    const auto read = [&graph, column](std::size_t v) { return graph[v].attributes[column]; };
    properties.property(std::to_string(column),
                        boost::make_function_property_map<std::size_t>(read));
  }
  return amil_embed(graph, properties);
}

timings sparse_pairs(const planted_graph& data) {
  std::vector<std::vector<std::pair<int, float>>> rows(data.community.size());
  for (std::size_t v = 0; v < rows.size(); ++v) {
    for (auto at = data.offsets[v]; at < data.offsets[v + 1]; ++at) {
      rows[v].emplace_back(data.indices[at], data.values[at]);
    }
  }
  return on(data, [&](usual_graph& graph) {
    return amil_embed(graph, props(external(rows), get(&bundle::embedding, graph)));
  });
}

timings reversed(const planted_graph& data) {
  return on<adjacency_list<vecS, vecS, boost::bidirectionalS, bundle>>(
      data, [](auto& graph) { return amil_embed(make_reverse_graph(graph), bundled(graph)); });
}

template <result (*Call)(usual_graph&)>
timings usual(const planted_graph& data) {
  return on(data, Call);
}

struct container {
  std::string name;
  timings (*run)(const planted_graph&);
  bool sparse = false;
  std::size_t most_vertices = SIZE_MAX;
};

std::vector<container> all_containers() {
  using edge_index = boost::property<boost::edge_index_t, std::size_t>;
  return {
      {"C table", c_table},
      {"`adjacency_list<vecS, vecS>`", with_bundles<usual_graph>},
      {"Vectors already sized", usual<again>},
      {"External arrays of double", usual<arrays>},
      {"Function map that copies", usual<copies>},
      {"Edge weights", usual<weighted>},
      {"`dynamic_properties`", usual<by_name>},
      {"`adjacency_list<listS, listS>`",
       with_bundles<adjacency_list<listS, listS, undirectedS, bundle>>},
      {"`adjacency_list<setS, vecS>`",
       with_bundles<adjacency_list<boost::setS, vecS, undirectedS, bundle>>},
      {"`compressed_sparse_row_graph`", compressed},
      {"`filtered_graph`", usual<filtered>},
      {"`reverse_graph`", reversed},
      {"`labeled_graph`", usual<labeled>},
      {"`subgraph`",
       with_bundles<boost::subgraph<adjacency_list<vecS, vecS, undirectedS, bundle, edge_index>>>},
      {"`grid_graph`", grid},
      {"`adjacency_matrix`", with_bundles<boost::adjacency_matrix<undirectedS, bundle>>, false,
       10'000},
      {"C table, sparse", c_table, true},
      {"Sparse (column, value) pairs", sparse_pairs, true},
  };
}

template <class Number>
void write_array(const std::filesystem::path& path, const ops::buffer<Number>& numbers) {
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number));
}

}  // namespace

std::vector<timed_case> container_cases(const std::filesystem::path& folder, std::size_t count) {
  const auto planted = [&](std::size_t columns, std::size_t words) {
    return std::make_shared<planted_graph>(report::plant_communities(
        {.vertices = count, .communities = 40, .degree = 20, .columns = columns, .words = words}));
  };
  const auto dense = planted(128, 0);
  const auto sparse = planted(10'000, 20);
  write_array(folder / "sources", dense->sources);
  write_array(folder / "targets", dense->targets);
  write_array(folder / "attributes", dense->values);
  std::vector<timed_case> cases;
  for (const container& each : all_containers()) {
    if (count > each.most_vertices) continue;
    const auto data = each.sparse ? sparse : dense;
    cases.push_back({each.name, [data, run = each.run] { return run(*data).total; }});
  }
  return cases;
}

}  // namespace amil::bench
