// The same job through the C table and through amil_embed on each kind of graph and property map.
// "copy" is the time spent reading the caller's graph and maps and writing the embedding back.
//
//   bench_interfaces [VERTICES [PART OF A CASE'S NAME]]
#include <amil/amil_embed.hpp>

#include <fmt/format.h>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/adjacency_matrix.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/filtered_graph.hpp>
#include <boost/graph/grid_graph.hpp>
#include <boost/graph/labeled_graph.hpp>
#include <boost/graph/reverse_graph.hpp>
#include <boost/graph/subgraph.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "adapters/report/planted_graph.hpp"

namespace {

using amil::report::planted_graph;
using boost::adjacency_list;
using boost::listS;
using boost::undirectedS;
using boost::vecS;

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
  return amil::props(get(&bundle::attributes, graph), get(&bundle::embedding, graph));
}

template <class Value>
auto external(std::vector<Value>& values) {
  return boost::make_iterator_property_map(values.begin(), boost::identity_property_map());
}

// Fills a graph, and times `call` on it.
template <class Graph = usual_graph, class Call>
amil::timings on(const planted_graph& data, Call call) {
  Graph graph(data.community.size());
  fill(graph, data);
  return call(graph).timings;
}

template <class Graph>
amil::timings with_bundles(const planted_graph& data) {
  return on<Graph>(data, [](Graph& graph) { return amil::amil_embed(graph, bundled(graph)); });
}

amil::timings c_table(const planted_graph& data) {
  const auto start = std::chrono::steady_clock::now();
  const amil_attributes attributes = data.attributes();
  amil::embed(amil::simple_graph(data.arcs()), &attributes);
  return {.total = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()};
}

amil::timings compressed(const planted_graph& data) {
  std::vector<std::pair<std::size_t, std::size_t>> arcs;
  for (std::size_t i = 0; i < data.sources.size(); ++i) {
    arcs.emplace_back(data.sources[i], data.targets[i]);
  }
  boost::compressed_sparse_row_graph<boost::directedS, bundle> graph(
      boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(), data.community.size());
  for (std::size_t v = 0; v < num_vertices(graph); ++v) {
    graph[v].attributes.assign(row_of(data, v).begin(), row_of(data, v).end());
  }
  return amil::amil_embed(graph, bundled(graph)).timings;
}

// Has the lattice's edges in place of the planted ones.
amil::timings grid(const planted_graph& data) {
  const auto side = static_cast<std::size_t>(std::sqrt(data.community.size()));
  const boost::grid_graph<2> graph(boost::array<std::size_t, 2>{{side, side}});
  const auto index = get(boost::vertex_index, graph);
  std::vector<std::array<float, 64>> out(side * side);
  const auto in = boost::make_function_property_map<boost::array<std::size_t, 2>>(
      [&](const auto& cell) { return row_of(data, index[cell]); });
  return amil_embed(graph, amil::props(in, make_iterator_property_map(out.begin(), index))).timings;
}

amil::result filtered(usual_graph& graph) {
  const auto shown = +[](std::size_t vertex) { return vertex % 100 != 0; };
  return amil_embed(make_filtered_graph(graph, boost::keep_all(), shown), bundled(graph));
}

amil::result labeled(usual_graph& graph) {
  boost::labeled_graph<usual_graph, std::string> wrapper;
  wrapper.graph() = graph;
  return amil_embed(wrapper, bundled(graph));
}

amil::result again(usual_graph& graph) {
  amil_embed(graph, bundled(graph));
  return amil_embed(graph, bundled(graph));
}

amil::result applied(usual_graph& graph) {
  std::vector<std::array<float, 64>> scratch(num_vertices(graph));
  const auto first = amil::props(get(&bundle::attributes, graph), external(scratch));
  return amil_apply(graph, bundled(graph), amil_embed(graph, first).model);
}

amil::result weighted(usual_graph& graph) {
  const auto weights = boost::make_function_property_map<usual_graph::edge_descriptor>(
      [&](auto edge) { return 1 + source(edge, graph) % 4; });
  return amil_embed(graph, bundled(graph).weights(weights));
}

amil::result arrays(usual_graph& graph) {
  std::vector<std::array<double, 64>> out(num_vertices(graph));
  return amil_embed(graph, amil::props(get(&bundle::attributes, graph), external(out)));
}

amil::result copies(usual_graph& graph) {
  const auto in = boost::make_function_property_map<std::size_t>(
      [&](std::size_t vertex) { return graph[vertex].attributes; });
  return amil_embed(graph, amil::props(in, get(&bundle::embedding, graph)));
}

amil::result by_name(usual_graph& graph) {
  boost::dynamic_properties properties;
  for (std::size_t column = 0; column < graph[0].attributes.size(); ++column) {
    const auto read = [&graph, column](std::size_t v) { return graph[v].attributes[column]; };
    properties.property(std::to_string(column),
                        boost::make_function_property_map<std::size_t>(read));
  }
  return amil::amil_embed(graph, properties);
}

amil::timings sparse_pairs(const planted_graph& data) {
  std::vector<std::vector<std::pair<int, float>>> rows(data.community.size());
  for (std::size_t v = 0; v < rows.size(); ++v) {
    for (auto at = data.offsets[v]; at < data.offsets[v + 1]; ++at) {
      rows[v].emplace_back(data.indices[at], data.values[at]);
    }
  }
  return on(data, [&](usual_graph& graph) {
    return amil_embed(graph, amil::props(external(rows), get(&bundle::embedding, graph)));
  });
}

amil::timings reversed(const planted_graph& data) {
  return on<adjacency_list<vecS, vecS, boost::bidirectionalS, bundle>>(
      data, [](auto& graph) { return amil_embed(make_reverse_graph(graph), bundled(graph)); });
}

template <amil::result (*Call)(usual_graph&)>
amil::timings usual(const planted_graph& data) {
  return on(data, Call);
}

struct bench_case {
  std::string name;
  amil::timings (*run)(const planted_graph&);
  bool sparse = false;
  std::size_t most_vertices = SIZE_MAX;
};

std::vector<bench_case> all_cases() {
  using edge_index = boost::property<boost::edge_index_t, std::size_t>;
  return {
      {"C table", c_table},
      {"adjacency_list<vecS, vecS>", with_bundles<usual_graph>},
      {"vectors already sized", usual<again>},
      {"external arrays of double", usual<arrays>},
      {"function map that copies", usual<copies>},
      {"edge weights", usual<weighted>},
      {"dynamic_properties", usual<by_name>},
      {"amil_apply", usual<applied>},
      {"adjacency_list<listS, listS>",
       with_bundles<adjacency_list<listS, listS, undirectedS, bundle>>},
      {"adjacency_list<setS, vecS>",
       with_bundles<adjacency_list<boost::setS, vecS, undirectedS, bundle>>},
      {"compressed_sparse_row_graph", compressed},
      {"filtered_graph", usual<filtered>},
      {"reverse_graph", reversed},
      {"labeled_graph", usual<labeled>},
      {"subgraph",
       with_bundles<boost::subgraph<adjacency_list<vecS, vecS, undirectedS, bundle, edge_index>>>},
      {"grid_graph", grid},
      {"adjacency_matrix", with_bundles<boost::adjacency_matrix<undirectedS, bundle>>, false,
       10'000},
      {"C table, sparse", c_table, true},
      {"(column, value) pairs", sparse_pairs, true},
  };
}

void measure(const bench_case& each, std::size_t vertices) {
  vertices = std::min(vertices, each.most_vertices);
  const amil::timings took = each.run(amil::report::plant_communities({
      .vertices = vertices,
      .communities = 40,
      .degree = 20,
      .columns = each.sparse ? 10'000U : 128U,
      .words = each.sparse ? 20U : 0U,
  }));
  fmt::print("{:30} {:9} {:8.3f} {:8.3f} {:8.3f} {:5.1f}%\n", each.name, vertices, took.total,
             took.copy_in, took.copy_out, 100 * (took.copy_in + took.copy_out) / took.total);
}

}  // namespace

int main(int argc, char** argv) {
  const std::size_t vertices = argc > 1 ? std::stoul(argv[1]) : 1'000'000;
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  fmt::print("{:30} {:>9} {:>8} {:>8} {:>8} {:>6}\n", "case", "vertices", "call s", "in s", "out s",
             "copy");
  for (const bench_case& each : all_cases()) {
    if (argc > 2 && each.name.find(argv[2]) == std::string::npos) continue;
    // In a process of its own, or it would reuse the heap that the case before had paged in.
    if (fork() == 0) {
      measure(each, vertices);
      _exit(0);
    }
    int status = 0;
    if (wait(&status) < 0 || status != 0) return 1;
  }
}
