#include "ops/graph/graph.hpp"
#include "plugin/abi/communicator.hpp"

#include <boost/test/unit_test.hpp>

#include "ops/dense/rows.hpp"
#include "ops/graph/propagation.hpp"
#include "ops/graph/topology_loss.hpp"
#include "test/support/reference.hpp"
#include "test/support/thread_ranks.hpp"

using namespace amil;
using namespace amil::test;

namespace {

// Vertex 0 is a hub and the last ten are isolated. There are loops, and parallel and opposite arcs.
struct messy_graph {
  messy_graph(std::size_t size, bool with_weights) : n(size), adjacency(n, n) {
    std::mt19937 engine(5);
    reference directed(n, n);
    for (std::size_t arc = 0; arc < 6 * n; ++arc) {
      sources.push_back(arc % 4 == 0 ? 0 : engine() % (n - 10));
      targets.push_back(engine() % (n - 10));
      const auto weight = static_cast<float>(with_weights ? engine() % 5 : 1);
      if (with_weights) weights.push_back(weight);
      directed(sources.back(), targets.back()) += weight;
    }
    adjacency.update([&](double, std::size_t u, std::size_t v) {
      const double weight = u == v ? 0 : std::max(directed(u, v), directed(v, u));
      return with_weights ? weight : std::min(weight, 1.0);
    });
  }

  // Shares the arcs out without regard to their owners. Rank 1 of 3 or more owns no vertex.
  void on_ranks(std::uint32_t ranks, const std::function<void(const ops::graph&)>& body) const {
    amil::test::on_ranks(ranks, [&](const amil_communicator& team) {
      const auto start = [&](std::size_t rank) {
        return n * (ranks > 2 && rank == 2 ? 1 : rank) / ranks;
      };
      const std::size_t first = sources.size() * team.rank / ranks;
      const std::size_t count = sources.size() * (team.rank + 1) / ranks - first;
      body(ops::make_graph({amil::ranks_of(&team), start(team.rank + 1) - start(team.rank)},
                           {{},
                            std::span(sources).subspan(first, count),
                            std::span(targets).subspan(first, count),
                            weights.empty() ? nullptr : &weights[first]}));
    });
  }

  reference propagation_matrix(double unit_weight) const {
    reference looped = adjacency;
    looped.update([&](double w, auto u, auto v) { return u == v ? 1 : w / unit_weight; });
    const reference degrees = looped * reference(n, 1).update([](auto...) { return 1; });
    return looped.update(
        [&](double w, auto u, auto v) { return w / std::sqrt(degrees(u, 0) * degrees(v, 0)); });
  }

  std::size_t n;
  reference adjacency;
  std::vector<std::uint32_t> sources, targets;
  std::vector<float> weights;
};

template <class Matrix>
auto own_rows(Matrix& x, const ops::graph& g) {
  return x.row_range(g.vertices.first(), g.vertices.local());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(graph)

BOOST_AUTO_TEST_CASE(parallel_arcs_add_up_and_a_pair_takes_its_larger_direction) {
  const std::vector<std::uint32_t> sources{0, 0, 1, 2, 2, 1};
  const std::vector<std::uint32_t> targets{1, 1, 0, 2, 3, 2};
  const std::vector<float> weights{1, 2, 2.5, 9, 0, 4};
  const ops::graph g = ops::make_graph({{}, 4}, {{}, sources, targets, weights.data()});
  BOOST_TEST(g.neighbours.indices == (ops::buffer<std::uint32_t>{1, 0, 2, 1}),
             boost::test_tools::per_element());
  BOOST_TEST(g.neighbours.values == (ops::buffer<float>{3, 3, 4, 4}),
             boost::test_tools::per_element());
  BOOST_TEST(g.edges == 2U);
  BOOST_TEST(g.loops == 1U);
  BOOST_TEST(g.isolated == 1U);
}

BOOST_AUTO_TEST_CASE(propagation_matches_the_dense_matrix_on_any_number_of_ranks) {
  for (const bool weighted : {false, true}) {
    const messy_graph messy(301, weighted);
    const double unit = weighted ? 2.5 : 1;
    const ops::matrix x = random_matrix(messy.n, 77, 1);
    const reference expected = messy.propagation_matrix(unit) * x;
    for (const std::uint32_t ranks : {1, 2, 4}) {
      ops::matrix full = x;
      ops::matrix half = x;
      ops::matrix packed = x;
      ops::matrix thrice = x;
      messy.on_ranks(ranks, [&](const ops::graph& g) {
        ops::propagation s(g, {unit},
                           16);  // Small pieces, to need several of them and several rounds.
        s.apply(own_rows(full, g));
        ops::row_store stored(g.vertices.local(), 77, ops::precision::half);
        s.apply(77, reader_of(own_rows(x, g)), {{writer_of(stored)}}, ops::precision::half);
        stored.read(0, 0, own_rows(half, g));
        // packed = (S − 0.5) x + 0.5 x
        s.apply(77, reader_of(own_rows(x, g)),
                {{blender_of(own_rows(packed, g), 1, 0.5F), {.root = 0.5F}}}, ops::precision::byte);
        const auto doubling = [](std::size_t, std::size_t, ops::view block) {
          ops::scale(2, block);
        };
        s.apply(77, reader_of(own_rows(x, g)),
                {{}, {doubling}, {blender_of(own_rows(thrice, g), 0.5F, 0)}}, ops::precision::half);
      });
      BOOST_TEST(relative_error(full, expected) < rounding,
                 ranks << " ranks, weighted: " << weighted);
      BOOST_TEST(relative_error(half, expected) < 0x1p-10);
      BOOST_TEST(relative_error(packed, expected) < 0x1p-5);
      const reference s = messy.propagation_matrix(unit);
      BOOST_TEST(relative_error(thrice, s * (s * expected)) < 0x1p-9);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_halo_holds_little_more_than_a_ranks_own_share_of_ghosts) {
  std::vector<std::size_t> ghosts(6);
  messy_graph(600, false).on_ranks(6, [&](const ops::graph& g) {
    ghosts[g.ranks().own()] = ops::halo(g, 16).table_rows() - g.vertices.local();
  });
  // Rank 2 owns 200 vertices, and needs nearly all the other 400.
  BOOST_TEST(std::ranges::max(ghosts) <= 220U);
}

BOOST_AUTO_TEST_CASE(the_tiled_topology_loss_matches_a_loop_over_all_pairs) {
  const messy_graph messy(555, false);
  const ops::matrix z = random_matrix(messy.n, 5, 1);
  constexpr ops::pair_weights weights{0.7F, 0.02F};
  double expected_loss = 0;
  reference slopes = reference(z) * reference(z).transposed();
  slopes.update([&](double logit, auto u, auto v) {
    const bool linked = u == v || messy.adjacency(u, v) > 0;
    const double weight = linked ? weights.linked : weights.unlinked;
    expected_loss += weight * std::log1p(std::exp(linked ? -logit : logit));
    return 2 * weight * (1 / (1 + std::exp(-logit)) - (linked ? 1 : 0));
  });
  for (const std::uint32_t ranks : {1, 3}) {
    ops::matrix gradient = ops::matrix::zeros(messy.n, 5);
    double loss = 0;
    messy.on_ranks(ranks, [&](const ops::graph& g) {
      const double total = g.ranks().total(
          ops::all_pairs_loss(g, own_rows(z, g), weights, own_rows(gradient, g), [] {}));
      if (g.ranks().own() == 0) loss = total;
    });
    BOOST_TEST(loss == expected_loss, boost::test_tools::tolerance(rounding));
    BOOST_TEST(relative_error(gradient, slopes * z) < rounding);
  }
}

BOOST_AUTO_TEST_SUITE_END()
