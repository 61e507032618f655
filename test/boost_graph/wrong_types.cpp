// Each call must fail with the one sentence beside it. wrong_types.sh compiles this file.
#ifdef AMIL_EXPECT_ERRORS

#include <amil/amil_embed.hpp>

#include <boost/graph/adjacency_list.hpp>

#include <string>
#include <vector>

struct paper {
  std::string title;
  std::vector<float> words, embedding;
  std::vector<int> counts;
};
struct citation {
  std::string kind;
  std::vector<float> numbers;
};
using graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, paper, citation>;

void wrong_calls(graph& g, const graph& fixed, const boost::dynamic_properties& named) {
  using amil::amil_embed;
  using amil::props;
  const auto words = get(&paper::words, g);
  const auto out = get(&paper::embedding, g);
  const auto good = props(words, out);
  const std::vector<std::vector<float>> rows;

  amil_embed(rows, good);                                    // needs a Vertex List Graph
  amil_embed(g, out);                                        // needs amil::props
  amil_embed(g, named);                                      // needs amil::props
  amil_embed(g, props(get(&paper::title, g), out));          // needs an attribute map
  amil_embed(g, props(get(&citation::numbers, g), out));     // needs an attribute map
  amil_embed(g, props(rows, rows));                          // needs an attribute map
  amil_embed(g, props(words, get(&paper::counts, g)));       // needs a writable embedding map
  amil_embed(g, props(get(&paper::embedding, fixed)));       // needs a writable embedding map
  amil_embed(g, props(words, 7));                            // needs a writable embedding map
  amil_embed(g, good.weights(get(&citation::kind, g)));      // needs a weight map
  amil_embed(g, good.weights(get(boost::vertex_index, g)));  // needs a weight map
}

#endif
