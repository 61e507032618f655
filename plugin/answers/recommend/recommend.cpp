#include "plugin/answers/recommend/recommend.hpp"

#include <algorithm>
#include <numeric>

#include "ops/dense/best_matches.hpp"
#include "plugin/abi/structs.hpp"
#include "plugin/answers/recommend/learn_ranker.hpp"
#include "plugin/answers/recommend/signals.hpp"
#include "plugin/training/state.hpp"

namespace amil::answers::recommender {
namespace {

// Who gets a list of what, checked.
class list_plan {
 public:
  list_plan(const amil_graph& g, const amil_recommendation& request)
      : wanted{request.top}, g_(g), links_(g) {
    if (request.top == 0 || request.top > AMIL_MAX_RECOMMENDATIONS) {
      throw failure(AMIL_INVALID_INPUT, "A list can hold from 1 to {} recommendations, not {}.",
                    AMIL_MAX_RECOMMENDATIONS, request.top);
    }
    if (request.among != nullptr) wanted.among = g.names.find_type(request.among);
    asked.resize(links_.types());
    request.queries != nullptr ? take({request.queries, request.query_count}) : take_all();
  }

  list_request wanted;
  std::vector<std::uint32_t> queries;  // Ascending, and each once.
  std::vector<bool> asked;             // For each type.

 private:
  bool gets_offers(std::uint32_t type) const {
    return !wanted.among || links_.offers(type, *wanted.among, {});
  }

  void take(std::span<const std::uint32_t> given) {
    for (const std::uint32_t v : given) {
      if (v >= g_.vertices.local()) {
        throw failure(AMIL_INVALID_INPUT, "There is no vertex {}: the graph has {}.", v,
                      g_.vertices.local());
      }
      const std::uint32_t type = g_.names.type_of(v);
      asked[type] = true;
      if (gets_offers(type)) continue;
      throw failure(AMIL_INVALID_INPUT,
                    "No edge joins the types '{}' and '{}', so there are no such links to "
                    "recommend. `similar` finds vertices that are alike.",
                    g_.names.type_names[type], g_.names.type_names[wanted.among.value_or(0)]);
    }
    queries.assign(given.begin(), given.end());
    std::ranges::sort(queries);
    queries.erase(std::unique(queries.begin(), queries.end()), queries.end());
  }

  void take_all() {
    for (std::uint32_t type = 0; type < asked.size(); ++type) asked[type] = gets_offers(type);
    if (g_.names.two_sided && !wanted.among) asked[1] = false;
    for (std::uint32_t v = 0; v < g_.vertices.local(); ++v) {
      if (asked[g_.names.type_of(v)]) queries.push_back(v);
    }
  }

  const amil_graph& g_;
  type_links links_;
};

// The host's arrays, in which a vertex has a row for each time that it was asked for.
class list_writer {
 public:
  list_writer(const amil_recommendation& request, std::size_t vertices)
      : request_(request), rows_(request.queries != nullptr ? request.query_count : 0) {
    const std::size_t places = (request.queries != nullptr ? rows_.size() : vertices) * request.top;
    if (places == 0) return;
    std::fill_n(&abi::required(request.neighbours, "recommendation->neighbours"), places,
                AMIL_NO_VERTEX);
    if (request.scores != nullptr) std::fill_n(request.scores, places, 0.0F);
    std::iota(rows_.begin(), rows_.end(), 0);
    std::ranges::sort(rows_, {}, [&](std::size_t row) { return vertex_of(row); });
  }

  // The lists come in no order of their rows. GCC drops a call that only prefetches.
  [[gnu::always_inline]] void fetch_ahead(std::uint32_t vertex) const {
    if (request_.queries != nullptr) return;
    __builtin_prefetch(request_.neighbours + vertex * request_.top);
    if (request_.scores != nullptr) __builtin_prefetch(request_.scores + vertex * request_.top);
  }

  void write(std::uint32_t vertex, std::span<const ops::match> best,
             std::span<const std::uint32_t> candidates, std::span<const float> chances) const {
    const auto write_row = [&](std::size_t row) {
      for (std::size_t i = 0, place = row * request_.top; i < best.size(); ++i, ++place) {
        request_.neighbours[place] = candidates[best[i].row];
        if (request_.scores != nullptr) request_.scores[place] = chances[best[i].row];
      }
    };
    if (request_.queries == nullptr) return write_row(vertex);
    auto row = std::ranges::lower_bound(rows_, vertex, {}, [&](auto i) { return vertex_of(i); });
    for (; row != rows_.end() && vertex_of(*row) == vertex; ++row) write_row(*row);
  }

 private:
  std::uint32_t vertex_of(std::size_t row) const { return request_.queries[row]; }

  const amil_recommendation& request_;
  std::vector<std::size_t> rows_;  // Of the queries, if there are any, by their vertices.
};

const amil_model& model_of(const subject& about) {
  const amil_model& model = abi::required(about.model(), "subject->model");
  const std::size_t dimensions = model.options.resolve().dimensions;
  if (about.embedding().columns == dimensions) return model;
  throw failure(AMIL_INVALID_INPUT,
                "The embedding has {} dimensions, but the model makes {}. Give the model that "
                "made it.",
                about.embedding().columns, dimensions);
}

}  // namespace

std::shared_ptr<const ranker> recommend(const subject& about, const amil_recommendation& request) {
  const list_plan plan(about.graph(), request);
  std::shared_ptr<const ranker> judge = model_of(about).ranker;
  const list_writer out(request, about.vertices());
  if (!judge) judge = std::make_shared<const ranker>(learn_ranker(about, plan.wanted, plan.asked));
  if (plan.queries.empty()) return judge;

  effort allowed(about.graph());
  allowed.svd = judge->reads(signal::svd);  // It may come from a graph of another size.
  const evidence known(about, about.graph(), about.embedding(), allowed);
  const auto rank = [&](const candidate_lists& found) {
    for (const std::uint32_t query : found.queries) out.fetch_ahead(plan.queries[query]);
    std::vector<float> logits = judge->logits(found.signal_rows());
    ops::best_matches list(request.top);
    for (std::size_t i = 0; i < found.lists(); ++i) {
      const auto scores = std::span(logits).subspan(found.offsets[i], found.vertices_of(i).size());
      list.reset(request.top);
      list.offer(scores.data(), scores.size(), 0);
      to_chances(scores);
      out.write(plan.queries[found.queries[i]], list.best(), found.vertices_of(i), scores);
    }
  };
  find_candidates(about, "Ranking the candidates", known, plan.queries, plan.wanted, rank);
  return judge;
}

}  // namespace amil::answers::recommender
