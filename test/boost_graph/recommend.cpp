#include <amil/amil_recommend.hpp>
#include <boost/graph/adjacency_list.hpp>
#include <boost/test/unit_test.hpp>

#include <string>
#include <utility>
#include <vector>

namespace {

struct party {
  std::string side;
  std::vector<float> embedding{};
  std::vector<std::pair<std::size_t, float>> offers{};
};

}  // namespace

// Eight users and eight films in two circles. User u has seen all of her circle's but film 8 + u.
BOOST_AUTO_TEST_CASE(a_user_is_offered_the_film_that_her_circle_has_seen) {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, party> graph;
  for (std::size_t v = 0; v < 16; ++v) add_vertex(party{v < 8 ? "user" : "film"}, graph);
  for (std::size_t user = 0; user < 8; ++user) {
    for (std::size_t film = user / 4 * 4; film < user / 4 * 4 + 4; ++film) {
      if (film != user) add_edge(user, 8 + film, graph);
    }
  }
  const auto props = amil::props(get(&party::embedding, graph)).types(get(&party::side, graph));
  const auto embedded = amil::amil_embed(graph, props, {{"dimensions", 8}, {"epochs", 2}});
  const auto first = amil::amil_recommend(graph, props, get(&party::offers, graph), embedded.model,
                                          {9, {}, "film"});
  for (std::size_t user = 0; user < 8; ++user) {
    BOOST_TEST_REQUIRE(graph[user].offers.size() == 5U);
    BOOST_TEST(graph[user].offers[0].first == 8 + user);
    BOOST_TEST(graph[8 + user].offers.empty());
  }

  const auto again =
      amil::amil_recommend(graph, props, get(&party::offers, graph), first.model, {1, {{13}}});
  BOOST_TEST(again.recall.reused == 1);
  BOOST_TEST(graph[13].offers.at(0).first == 5U);
}
