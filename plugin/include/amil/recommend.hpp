// Each vertex's likeliest missing links, for callers that hold plain arrays.
// Boost.Graph programs include <amil/amil_recommend.hpp> instead.
#pragma once

#include <amil/subject.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace amil {

struct link_search {
  std::size_t top = 10;
  // If not given, each vertex in turn. Of a two-sided graph, only the first type then gets offers.
  std::optional<std::vector<std::uint32_t>> queries{};
  std::string among{};  // The type to offer. Empty offers all that the query's type links to.
};

// `top` for each query, the likeliest first. A list that has too few candidates ends in
// `no_vertex`.
struct recommendations {
  std::size_t top;
  detail::buffer<std::uint32_t> neighbours;
  detail::buffer<float> scores;  // The chance of each to be the query's next link.
  amil_recall recall;
  amil::model model;  // The subject's, with its ranker.
};

// Needs the graph, the embedding, the model that made it, and the attributes that it was given.
inline recommendations recommend(const subject& about, const link_search& wanted = {}) {
  const std::size_t lists = wanted.queries ? wanted.queries->size() : about.vertices;
  // The library refuses a longer list before it writes any.
  const std::size_t places = wanted.top <= AMIL_MAX_RECOMMENDATIONS ? lists * wanted.top : 0;
  detail::buffer<std::uint32_t> neighbours(places);
  detail::buffer<float> scores(places);
  auto recall = sized<amil_recall>();
  amil_model* with_ranker = nullptr;

  auto out = sized<amil_recommendation>();
  if (wanted.queries) {
    out.queries = lists > 0 ? wanted.queries->data() : &no_vertex;
    out.query_count = lists;
  }
  out.top = wanted.top;
  out.among = wanted.among.empty() ? nullptr : wanted.among.c_str();
  out.neighbours = neighbours.data();
  out.scores = scores.data();
  out.recall = &recall;
  out.model = &with_ranker;
  try {
    detail::question(about).ask(&amil_api::recommend, &out);
  } catch (...) {
    about.library->model_destroy(with_ranker);  // A callback may throw after the last poll.
    throw;
  }
  return {
      wanted.top, std::move(neighbours), std::move(scores), recall, {about.library, with_ranker}};
}

}  // namespace amil
