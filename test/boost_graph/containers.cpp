// The same graph in the same vertex order gives the same bits in every container.
#include "test/boost_graph/sample.hpp"

#include <boost/graph/adjacency_matrix.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/filtered_graph.hpp>
#include <boost/graph/grid_graph.hpp>
#include <boost/graph/labeled_graph.hpp>
#include <boost/graph/reverse_graph.hpp>
#include <boost/graph/subgraph.hpp>

#include <map>
#include <tuple>

namespace amil::test {
namespace {

using boost::adjacency_list;
using boost::bidirectionalS;
using boost::directedS;
using boost::listS;
using boost::setS;
using boost::undirectedS;
using boost::vecS;

// More vertices than one block of the parallel walk holds.
const sample& large_sample() {
  static const sample data(1200);
  return data;
}

const float_rows& large_expected() {
  static const float_rows rows = large_sample().expected();
  return rows;
}

// Gives the k-th of vertices(g) the sample's k-th attributes, and returns the rows in that order.
template <class Graph, class WeightMap = no_map>
float_rows embedded(const Graph& graph, const sample& data, WeightMap weights = {}) {
  std::map<typename boost::graph_traits<Graph>::vertex_descriptor, std::vector<float>> in, out;
  const auto all = boost::make_iterator_range(vertices(graph));
  auto row = data.attributes.begin();
  for (const auto& vertex : all) in[vertex] = *row++;
  const auto maps = props(boost::make_assoc_property_map(in), boost::make_assoc_property_map(out));
  amil_embed(graph, maps.weights(weights), quick());
  BOOST_TEST(out.size() == data.size());
  float_rows rows;
  for (const auto& vertex : all) rows.push_back(out[vertex]);
  return rows;
}

// Adds the edges last to first, each turned around.
template <class Graph>
void add_edges(const sample& data, Graph& graph) {
  const auto [first, last] = vertices(graph);
  const std::vector<typename boost::graph_traits<Graph>::vertex_descriptor> list(first, last);
  for (std::size_t i = data.sources.size(); i-- > 0;) {
    add_edge(list[data.targets[i]], list[data.sources[i]], graph);
  }
}

// Names its vertices with text, and has either out-edges or a list of edges.
template <class Traversal>
struct own_graph {
  using vertex_descriptor = std::string;
  using edge_descriptor = std::tuple<std::string, std::string, float>;
  using directed_category = boost::undirected_tag;
  using edge_parallel_category = boost::allow_parallel_edge_tag;
  struct traversal_category : boost::vertex_list_graph_tag, Traversal {};

  void link(const std::string& from, const std::string& to, float weight) {
    all.emplace_back(from, to, weight);
    out[from].emplace_back(from, to, weight);
    out[to].emplace_back(to, from, weight);
  }

  friend auto vertices(const own_graph& g) { return std::pair(g.names.begin(), g.names.end()); }
  friend auto edges(const own_graph& g) { return std::pair(g.all.begin(), g.all.end()); }
  friend auto out_edges(const std::string& vertex, const own_graph& g) {
    return std::pair(g.out.at(vertex).begin(), g.out.at(vertex).end());
  }
  friend std::string source(const edge_descriptor& e, const own_graph&) { return std::get<0>(e); }
  friend std::string target(const edge_descriptor& e, const own_graph&) { return std::get<1>(e); }

  std::vector<std::string> names;
  std::vector<edge_descriptor> all;
  std::map<std::string, std::vector<edge_descriptor>> out;
};

float weight_of(const std::tuple<std::string, std::string, float>& edge) {
  return std::get<2>(edge);
}

sample without_edges(std::uint32_t count) {
  sample data(count);
  data.sources.clear();
  data.targets.clear();
  data.weights.clear();
  return data;
}

BOOST_AUTO_TEST_SUITE(containers)

using lists = std::tuple<plain_graph, adjacency_list<listS, listS, bidirectionalS>,
                         adjacency_list<setS, setS, undirectedS>,
                         adjacency_list<boost::hash_setS, vecS, directedS>,
                         adjacency_list<boost::multisetS, boost::hash_setS, directedS>,
                         boost::adjacency_matrix<undirectedS>, boost::adjacency_matrix<directedS>>;

BOOST_AUTO_TEST_CASE_TEMPLATE(a_container_gives_the_bits_of_the_plain_arrays, Graph, lists) {
  Graph graph(large_sample().size());
  add_edges(large_sample(), graph);
  BOOST_CHECK(embedded(graph, large_sample()) == large_expected());
}

BOOST_AUTO_TEST_CASE(both_arcs_of_a_compressed_sparse_row_graph_do_not_double_a_weight) {
  const sample& data = large_sample();
  std::vector<std::pair<std::size_t, std::size_t>> arcs;
  std::vector<float> weights;
  for (std::size_t i = 0; i < data.sources.size(); ++i) {
    arcs.emplace_back(data.sources[i], data.targets[i]);
    weights.push_back(data.weights[i]);
    if (i % 2 == 0) continue;
    arcs.emplace_back(data.targets[i], data.sources[i]);
    weights.push_back(data.weights[i]);
  }
  const boost::compressed_sparse_row_graph<directedS, boost::no_property, float> graph(
      boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(), weights.begin(), data.size());
  BOOST_CHECK(embedded(graph, data) == large_expected());
  const float_rows weighted = embedded(graph, data, get(boost::edge_bundle, graph));
  BOOST_CHECK(weighted == data.expected(sample::form::dense, true));
  BOOST_CHECK(weighted != large_expected());
}

BOOST_AUTO_TEST_CASE(parallel_undirected_edges_add_up_whichever_way_they_point) {
  const sample data;
  plain_graph graph(data.size());
  for (std::size_t i = 0; i < data.sources.size(); ++i) {
    const float part = i % 2 == 0 ? 0.5F : 0.25F;
    add_edge(data.sources[i], data.targets[i], data.weights[i] - part, graph);
    add_edge(data.targets[i], data.sources[i], part, graph);
    add_edge(data.sources[i], data.sources[i], 9.0F, graph);
  }
  BOOST_CHECK(embedded(graph, data, get(boost::edge_weight, graph)) ==
              data.expected(sample::form::dense, true));
  BOOST_CHECK(embedded(graph, data) == data.expected());
}

BOOST_AUTO_TEST_CASE(hidden_vertices_of_a_filtered_graph_are_left_untouched) {
  const sample data;
  for (const std::size_t step : {2, 50}) {  // Indices with small gaps, and with large ones.
    plain_graph whole(data.size() * step);
    for (std::size_t i = 0; i < data.sources.size(); ++i) {
      add_edge(data.sources[i] * step, data.targets[i] * step, whole);
      add_edge(data.sources[i] * step, data.targets[i] * step + 1, whole);
    }
    const std::function<bool(std::size_t)> shown = [step](auto v) { return v % step == 0; };
    // embedded() also checks that only the shown vertices were written.
    BOOST_CHECK(embedded(make_filtered_graph(whole, boost::keep_all(), shown), data) ==
                data.expected());
  }
}

BOOST_AUTO_TEST_CASE(a_reverse_graph_gives_the_bits_of_the_original) {
  adjacency_list<listS, listS, bidirectionalS> graph(large_sample().size());
  add_edges(large_sample(), graph);
  BOOST_CHECK(embedded(boost::make_reverse_graph(graph), large_sample()) == large_expected());
}

BOOST_AUTO_TEST_CASE(a_subgraph_writes_the_bundles_of_its_own_vertices_in_the_root) {
  struct bundle {
    std::vector<float> attributes, embedding;
  };
  const sample data;
  boost::subgraph<adjacency_list<vecS, vecS, undirectedS, bundle,
                                 boost::property<boost::edge_index_t, std::size_t>>>
      root(2 * data.size());
  const auto global = [&](std::size_t row) { return 2 * (data.size() - row) - 1; };
  for (std::size_t i = 0; i < data.sources.size(); ++i) {
    add_edge(global(data.sources[i]), global(data.targets[i]), root);
    add_edge(global(data.sources[i]), 0, root);
  }
  auto& part = root.create_subgraph();
  for (std::size_t row = 0; row < data.size(); ++row) {
    root[global(row)].attributes = data.attributes[row];
    add_vertex(global(row), part);
  }

  amil_embed(part, props(get(&bundle::attributes, part), get(&bundle::embedding, part)), quick());
  const float_rows expected = data.expected();
  for (std::size_t row = 0; row < data.size(); ++row) {
    BOOST_CHECK(root[global(row)].embedding == expected[row]);
    BOOST_CHECK(root[global(row) - 1].embedding.empty());
  }
}

BOOST_AUTO_TEST_CASE(a_labeled_graph_gives_the_bits_of_the_graph_inside) {
  const sample data;
  boost::labeled_graph<plain_graph, std::string> graph;
  for (std::size_t row = 0; row < data.size(); ++row) graph.add_vertex(std::to_string(row));
  add_edges(data, graph.graph());
  BOOST_CHECK(embedded(graph, data) == data.expected());
}

BOOST_AUTO_TEST_CASE(a_grid_graph_gives_the_bits_of_its_lattice) {
  constexpr std::uint32_t width = 10;
  sample data = without_edges(60);
  for (std::uint32_t cell = 0; cell < data.size(); ++cell) {
    if (cell % width != 0) data.link(cell - 1, cell);
    if (cell >= width) data.link(cell - width, cell);
  }
  const boost::grid_graph<2> graph(boost::array<std::size_t, 2>{{width, data.size() / width}});
  BOOST_CHECK(embedded(graph, data) == data.expected());
}

using own_graphs =
    std::tuple<own_graph<boost::incidence_graph_tag>, own_graph<boost::edge_list_graph_tag>>;

BOOST_AUTO_TEST_CASE_TEMPLATE(a_graph_needs_only_one_way_to_its_edges, Graph, own_graphs) {
  const sample data;
  Graph graph;
  for (std::size_t row = 0; row < data.size(); ++row) graph.names.push_back(std::to_string(row));
  for (std::size_t i = 0; i < data.sources.size(); ++i) {
    graph.link(graph.names[data.sources[i]], graph.names[data.targets[i]], data.weights[i] - 0.5F);
    graph.link(graph.names[data.targets[i]], graph.names[data.sources[i]], 0.5F);
  }
  const auto weights =
      boost::make_function_property_map<typename Graph::edge_descriptor>(&weight_of);
  BOOST_CHECK(embedded(graph, data, weights) == data.expected(sample::form::dense, true));
}

BOOST_AUTO_TEST_CASE(tiny_graphs_and_graphs_without_edges_give_finite_embeddings) {
  for (const std::size_t count : {0, 1, 2, 60}) {
    sample data = without_edges(60);
    data.attributes.resize(count);
    const plain_graph graph = data.graph();
    for (const float_rows& rows :
         {embedded(graph, data), embedded(graph, data, get(boost::edge_weight, graph))}) {
      for (const auto& row : rows) {
        BOOST_TEST(row.size() == sample_dimensions);
        for (const float value : row) BOOST_TEST(std::isfinite(value));
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace amil::test
