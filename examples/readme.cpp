#include <amil/amil_embed.hpp>
#include <boost/graph/adjacency_list.hpp>

#include <iostream>
#include <numeric>

struct Paper {
  std::vector<float> words, embedding;
};

int main() {
  // Papers 0 to 2 cite each other and use like words, and so do papers 3 to 5.
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, Paper> graph;
  for (float topic : {0, 1, 0, 4, 5, 5}) add_vertex(Paper{{5 - topic, topic, 1}, {}}, graph);
  for (auto [u, v] : {std::pair(0, 1), {1, 2}, {0, 2}, {2, 3}, {3, 4}, {4, 5}, {3, 5}}) {
    add_edge(u, v, graph);
  }

  amil::amil_embed(graph, amil::props(get(&Paper::words, graph), get(&Paper::embedding, graph)));

  const auto& first = graph[0].embedding;
  for (int v : {1, 5}) {
    std::cout << "similarity of papers 0 and " << v << ": "
              << std::inner_product(first.begin(), first.end(), graph[v].embedding.begin(), 0.0)
              << '\n';
  }
}
