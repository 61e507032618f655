// The likeliest missing links of a Boost.Graph graph. docs/recommend.md is the reference.
//
//   auto result = amil::amil_embed(graph, props);
//   amil::amil_recommend(graph, props, get(&Person::offers, graph), result.model);
#pragma once

#include <amil/boost_graph/graph_subject.hpp>
#include <amil/recommend.hpp>

namespace amil {

struct recommend_result {
  amil::model model;  // With its ranker. A call that is given this one trains none.
  amil_recall recall;
};

// Writes each vertex's list, as a sequence of vertices or of (vertex, score) pairs. `props` is as
// amil_embed or amil_apply left it, and `trained` made its embedding. The search's queries, if any,
// are positions in vertices(g). If it throws, the caller's properties are as they were.
template <class Graph, class Props, class ListMap>
recommend_result amil_recommend(const Graph& graph, const Props& props, ListMap list_map,
                                const model& trained, const link_search& wanted = {},
                                const options& given = {}) {
  detail::graph_subject<Graph> rows(graph, props, given, trained.library());
  rows.about().model = &trained;
  const recommendations found = recommend(rows.about(), wanted);
  detail::write_lists(rows, wanted.queries ? &*wanted.queries : nullptr, found.top,
                      found.neighbours.data(), found.scores.data(), list_map);
  return {found.model, found.recall};
}

}  // namespace amil
