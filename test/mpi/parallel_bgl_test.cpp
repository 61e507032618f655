// Every rank runs these tests at once. The reference is the same graph in one process.
#include <amil/amil_embed_distributed.hpp>

#include <boost/test/unit_test.hpp>

#include <bit>
#include <cmath>
#include <limits>

namespace amil::test {
namespace {

struct page {
  int number = 0;
  std::vector<float> words;
  std::vector<float> embedding;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& number;
  }
};

using weight = boost::property<boost::edge_weight_t, float>;
using group = boost::graph::distributed::mpi_process_group;
template <class Vertices, class Direction>
using spread_graph = boost::adjacency_list<boost::vecS, boost::distributedS<group, Vertices>,
                                           Direction, page, weight>;
using whole_graph =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, page, weight>;

constexpr int page_count = 120;
const options short_run{{"epochs", 2}, {"dimensions", 8}, {"threads", 1}};

page page_number(int number) {
  page made{number, std::vector<float>(20), {}};
  for (int i = 0; i < 20; ++i) {
    made.words[i] = std::sin(0.37F * (number + 1) * (i + 1)) + (i % 3 == number % 3);
  }
  return made;
}

// Links run between all ranks. `vertex_of` gives the descriptor for a page's number.
template <class Graph, class VertexOf>
void add_links(Graph& graph, VertexOf vertex_of, int first, int last) {
  for (int from = first; from < last; ++from) {
    for (const int step : {3, 51}) {
      add_edge(vertex_of(from), vertex_of((from + step) % page_count), weight(1.0F + from % 4),
               graph);
    }
  }
}

// With three ranks, the middle one has no vertices.
template <class Graph>
void fill(Graph& graph) {
  const auto world = communicator(graph.process_group());
  const int first = world.rank() == 0 ? 0 : 50;
  const int last = world.rank() == world.size() - 1 ? page_count : 50;
  using vertex = typename Graph::vertex_descriptor;
  std::vector<std::uint64_t> locals(page_count);
  for (int number = first; number < last; ++number) {
    locals[number] =
        std::bit_cast<std::uint64_t>(add_vertex(page_number(number), graph).commit().local);
  }
  MPI_Allreduce(MPI_IN_PLACE, locals.data(), page_count, MPI_UINT64_T, MPI_SUM, world);
  const auto vertex_of = [&](int number) {
    return vertex(number < 50 ? 0 : world.size() - 1,
                  std::bit_cast<decltype(vertex::local)>(locals[number]));
  };
  add_links(graph, vertex_of, first, last);
}

template <class Graph>
auto page_props(Graph& graph) {
  return props(get(&page::words, graph), get(&page::embedding, graph))
      .weights(get(boost::edge_weight, graph));
}

whole_graph all_pages() {
  whole_graph graph;
  for (int number = 0; number < page_count; ++number) add_vertex(page_number(number), graph);
  add_links(
      graph, [](int number) { return number; }, 0, page_count);
  return graph;
}

template <class Graph>
float largest_gap(const Graph& spread, const whole_graph& whole) {
  float gap = 0;
  for (const auto vertex : boost::make_iterator_range(vertices(spread))) {
    const page& own = spread[vertex];
    for (std::size_t i = 0; i < 8; ++i) {
      gap = std::max(gap, std::abs(own.embedding.at(i) - whole[own.number].embedding.at(i)));
    }
  }
  return gap;
}

using numbered = spread_graph<boost::vecS, boost::undirectedS>;
using addressed = spread_graph<boost::listS, boost::directedS>;

}  // namespace

BOOST_AUTO_TEST_SUITE(parallel_bgl)

BOOST_AUTO_TEST_CASE(each_rank_gets_its_own_vertices_embeddings_as_from_one_process) {
  whole_graph whole = all_pages();
  amil_embed(whole, page_props(whole), short_run);
  numbered spread;
  fill(spread);
  BOOST_TEST(amil_embed(spread, page_props(spread), short_run).history.size() == 2U);
  BOOST_TEST(largest_gap(spread, whole) < 5e-3F);
}

BOOST_AUTO_TEST_CASE(a_model_of_one_process_applies_to_a_directed_list_graph) {
  whole_graph whole = all_pages();
  const model trained = amil_embed(whole, page_props(whole), short_run).model;
  addressed spread;
  fill(spread);
  amil_apply(spread, page_props(spread), trained);
  BOOST_TEST(largest_gap(spread, whole) < 1e-5F);
}

BOOST_AUTO_TEST_CASE(a_bad_vertex_on_one_rank_throws_on_all_and_changes_nothing) {
  numbered spread;
  fill(spread);
  const auto own = boost::make_iterator_range(vertices(spread));
  for (const auto vertex : own) {
    if (spread[vertex].number == 57) {
      spread[vertex].words[2] = std::numeric_limits<float>::quiet_NaN();
    }
  }
  BOOST_CHECK_EXCEPTION(
      amil_embed(spread, page_props(spread), short_run), error, [](const error& cause) {
        return std::string(cause.what()).find("vertex 7 of rank") != std::string::npos;
      });
  for (const auto vertex : own) BOOST_TEST(spread[vertex].embedding.empty());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
