#include <amil/recommend.hpp>

#include <set>

#include "test/plugin/planted.hpp"

namespace amil::test {
namespace {

using link_set = std::set<std::pair<std::uint32_t, std::uint32_t>>;

// Each vertex is in a club of twelve, and links to members of it. Its attributes name the club.
planted clubs(std::size_t vertices, double density) {
  planted g({.vertices = vertices, .columns = vertices / 12, .degree = 0});
  std::mt19937 engine(5);
  for (std::size_t u = 0; u < vertices; ++u) {
    for (std::size_t j = 0; j < g.columns; ++j) g.value(u, j) = j == u / 12 ? 1 : 0;
    for (std::size_t v = u / 12 * 12; v < u; ++v) {
      if (std::bernoulli_distribution(density)(engine)) g.link(u, v);
    }
  }
  return g;
}

link_set links_of(const planted& g) {
  link_set links;
  for (std::size_t i = 0; i < g.sources.size(); ++i) {
    links.insert({{g.sources[i], g.targets[i]}, {g.targets[i], g.sources[i]}});
  }
  return links;
}

class recommending {
 public:
  explicit recommending(const planted& g, const options& given = quick("default"))
      : graph_(g.arcs()),
        attributes_(g.attributes()),
        embedded_(embed(graph_, &attributes_, given)),
        about(graph_, embedded_) {
    about.attributes = &attributes_;
    about.options = given;
  }

  recommendations operator()(const link_search& wanted) const { return recommend(about, wanted); }

 private:
  simple_graph graph_;
  amil_attributes attributes_;
  outcome embedded_;

 public:
  subject about;
};

std::span<const std::uint32_t> list_of(const recommendations& found, std::size_t query) {
  return std::span(found.neighbours).subspan(query * found.top, found.top);
}

// Every list is as long as it can be, falls in score, and holds only new links, each once.
void check_lists(const planted& g, const recommendations& found) {
  const link_set links = links_of(g);
  for (std::uint32_t u = 0; u < g.n; ++u) {
    std::set<std::uint32_t> missing;
    for (std::uint32_t v = 0; v < g.n; ++v) {
      if (v != u && !links.contains({u, v})) missing.insert(v);
    }
    const std::size_t length = std::min(found.top, missing.size());
    const auto list = list_of(found, u);
    const auto scores = std::span(found.scores).subspan(u * found.top, length);
    const auto is_new = [&](std::uint32_t v) { return missing.erase(v) == 1; };
    BOOST_REQUIRE(std::ranges::all_of(list.first(length), is_new));
    BOOST_REQUIRE_EQUAL(std::ranges::count(list, no_vertex), found.top - length);
    BOOST_REQUIRE(std::ranges::is_sorted(scores, std::greater()));
    BOOST_REQUIRE_LE(std::accumulate(scores.begin(), scores.end(), 0.0), 1.001);
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(recommending_links)

BOOST_AUTO_TEST_CASE(the_reported_recall_is_what_edges_that_it_never_saw_get) {
  planted g = clubs(480, 0.6);
  planted held_out({.vertices = g.n, .degree = 0});
  for (std::size_t i = g.sources.size(); i >= 10; i -= 10) {
    held_out.link(g.sources[i - 1], g.targets[i - 1]);
    g.targets[i - 1] = g.sources[i - 1];
  }
  const recommendations found = recommending(g)({3});
  check_lists(g, found);

  const link_set hidden = links_of(held_out);
  const auto is_found = [&](const auto& link) {
    return std::ranges::count(list_of(found, link.first), link.second) == 1;
  };
  const double recall = 1.0 * std::ranges::count_if(hidden, is_found) / hidden.size();
  // A vertex lacks five or six members of its club, and any of them is as likely as another.
  BOOST_TEST(recall > 0.45);
  BOOST_TEST(std::abs(found.recall.ranker - recall) < 0.12);
  BOOST_TEST(found.recall.popularity < 0.05);
}

// An embedding that had seen the hidden edges would find a good part of them.
BOOST_AUTO_TEST_CASE(random_edges_are_reported_as_unpredictable) {
  const planted g({.vertices = 500, .columns = 0, .degree = 4, .homophily = 0});
  const recommendations found = recommending(g, {{"width", 16}, {"epochs", 4}})({10});
  BOOST_TEST(found.recall.vertices > 80U);
  BOOST_TEST(found.recall.ranker < 0.08);  // Chance is 10 in 500.
}

BOOST_AUTO_TEST_CASE(a_vertex_without_edges_is_offered_those_like_it) {
  planted g = clubs(96, 0.7);
  for (std::size_t i = 0; i < g.sources.size(); ++i) {
    if (g.sources[i] == 30 || g.targets[i] == 30) g.targets[i] = g.sources[i];
  }
  const recommendations found = recommending(g)({5, {{30}}});
  for (const std::uint32_t v : list_of(found, 0)) BOOST_TEST(v / 12 == 30U / 12);
}

BOOST_AUTO_TEST_CASE(lists_are_the_same_on_any_threads_for_any_queries_and_from_a_saved_ranker) {
  const planted g({.vertices = 400, .degree = 6});
  recommending one_thread(g, quick("default").set("threads", 1));
  const recommendations first = one_thread({});
  const recommendations threaded = recommending(g, quick("default").set("threads", 3))({});
  BOOST_TEST((first.neighbours == threaded.neighbours && first.scores == threaded.scores));
  BOOST_TEST((first.model.to_bytes() == threaded.model.to_bytes()));

  const model saved = model::from_bytes(first.model.to_bytes());
  one_thread.about.model = &saved;
  const std::vector<std::uint32_t> queries{399, 7, 399};
  const recommendations again = one_thread({10, queries});
  BOOST_TEST((first.recall.reused == 0 && again.recall.reused == 1));
  BOOST_TEST(again.recall.ranker == first.recall.ranker);
  for (std::size_t i = 0; i < queries.size(); ++i) {
    BOOST_TEST(list_of(again, i) == list_of(first, queries[i]), boost::test_tools::per_element());
  }

  options warm;
  warm.start = saved;
  BOOST_TEST(g.embed(warm).model.to_bytes().find("ranker") == std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_graph_too_small_to_learn_from_still_closes_its_triangles) {
  planted g({.vertices = 10, .columns = 0, .degree = 0});
  for (std::size_t u = 0; u < 10; ++u) {
    for (std::size_t v = u / 5 * 5; v < u; ++v) {
      if (u != 1) g.link(u, v);
    }
  }
  const recommendations found = recommending(g)({7});
  check_lists(g, found);
  BOOST_TEST(found.recall.vertices == 0U);
  BOOST_TEST((list_of(found, 0)[0] == 1U && list_of(found, 1)[0] == 0U));
}

BOOST_AUTO_TEST_CASE(stars_cliques_and_graphs_without_edges_get_sound_lists) {
  planted star({.vertices = 150, .degree = 0});
  for (std::size_t v = 1; v < star.n; ++v) star.link(0, v);
  planted clique({.vertices = 16, .degree = 0});
  for (std::size_t pair = 0; pair < 256; ++pair) clique.link(pair / 16, pair % 16);
  for (const planted& g : {star, clique, planted({.vertices = 5, .degree = 0}),
                           planted({.vertices = 1, .degree = 0})}) {
    check_lists(g, recommending(g)({120}));
  }
}

BOOST_AUTO_TEST_CASE(wrong_requests_are_refused) {
  recommending lists(planted({.vertices = 20, .degree = 2}));
  check_refused(AMIL_INVALID_INPUT, "from 1 to 1000", [&] { lists({0}); });
  check_refused(AMIL_INVALID_INPUT, "from 1 to 1000", [&] { lists({std::size_t{1} << 60}); });
  check_refused(AMIL_INVALID_INPUT, "no vertex 20", [&] { lists({3, {{20}}}); });
  check_refused(AMIL_INVALID_INPUT, "type", [&] { lists({3, {}, "film"}); });
  lists.about.options.cancelled = [] { return true; };
  check_refused(AMIL_CANCELLED, "cancelled", [&] { lists({}); });
  lists.about.options.cancelled = nullptr;
  lists.about.model = nullptr;
  check_refused(AMIL_INVALID_INPUT, "subject->model", [&] { lists({}); });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
