#include "plugin/answers/similar.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <string_view>
#include <vector>

#include "ops/dense/rows.hpp"
#include "ops/points/cell_index.hpp"
#include "ops/points/neighbours.hpp"
#include "ops/points/points.hpp"
#include "plugin/abi/structs.hpp"

namespace amil::answers {
namespace {

// Above the 95% that is promised by twice the error of a sample's estimate.
constexpr double aimed_recall = 0.965;
// One sample sets the number of probes, and another measures the result.
constexpr std::size_t queries_per_sample = 500;
// With fewer queries, or a smaller pool, building the cells costs more than they save.
constexpr std::size_t rows_worth_cells = 8192;
constexpr std::size_t exact_queries_per_task = 4096;
constexpr std::size_t approximate_queries_per_task = 2048;

using vertex_list = std::vector<std::uint32_t>;

// The queries that share one pool of candidates.
class pool_search {
 public:
  pool_search(const subject& about, const amil_search& search, vertex_list pool, vertex_list lists)
      : about_(about),
        search_(search),
        vertices_(std::move(pool)),
        lists_(std::move(lists)),
        pool_(ops::directions(about.embedding(), vertices_)),
        // One more, since a query may find itself.
        k_(std::min<std::size_t>(search.top + 1, vertices_.size())) {}

  // Returns the recall.
  double run() {
    if (search_.approximate != 0 && std::min(lists_.size(), pool_.rows()) >= rows_worth_cells) {
      return run_approximately();
    }
    stage searching(about_, "Comparing all pairs", lists_.size());
    for (std::size_t first = 0; first < lists_.size(); first += exact_queries_per_task) {
      const auto lists =
          std::span(lists_).subspan(first, std::min(exact_queries_per_task, lists_.size() - first));
      write(lists, exact_matches(lists));
      searching.advance(lists.size());
    }
    return 1;
  }

 private:
  using list_numbers = std::span<const std::uint32_t>;

  std::uint32_t query_of(std::size_t list) const {
    return search_.queries != nullptr ? search_.queries[list] : list;
  }

  ops::matrix queries_of(list_numbers lists) const {
    vertex_list queries(lists.size());
    std::ranges::transform(lists, queries.begin(), [&](auto list) { return query_of(list); });
    return ops::directions(about_.embedding(), queries);
  }

  ops::buffer<ops::match> exact_matches(list_numbers lists) const {
    return ops::nearest(queries_of(lists), pool_, k_);
  }

  // The first `top` of a query's matches that are not the query itself.
  std::span<const ops::match> others(std::size_t list, std::span<ops::match> matches) const {
    const auto is_own = [&](const ops::match& m) { return vertices_[m.row] == query_of(list); };
    const auto end = std::remove_if(matches.begin(), matches.end(), is_own);
    return matches.first(std::min<std::size_t>(end - matches.begin(), search_.top));
  }

  void write(list_numbers lists, ops::buffer<ops::match> matches) const {
    for (std::size_t i = 0; i < lists.size(); ++i) {
      const auto found = others(lists[i], std::span(matches).subspan(i * k_, k_));
      for (std::size_t rank = 0; rank < search_.top; ++rank) {
        const std::size_t at = lists[i] * search_.top + rank;
        const bool filled = rank < found.size();
        search_.neighbours[at] = filled ? vertices_[found[rank].row] : AMIL_NO_VERTEX;
        if (search_.similarities == nullptr) continue;
        search_.similarities[at] = filled ? std::clamp(found[rank].score, -1.0F, 1.0F) : 0;
      }
    }
  }

  vertex_list sample(const char* purpose) const {
    vertex_list lists =
        ops::random_sample(lists_.size(), queries_per_sample, {about_.seed(), purpose});
    for (std::uint32_t& list : lists) list = lists_[list];
    return lists;
  }

  std::size_t probes_needed(const ops::cell_index& index) const {
    const vertex_list lists = sample("probes");
    ops::buffer<ops::match> truth = exact_matches(lists);
    // Each query finds itself for free, so the others must make up for it.
    const double recall = 1 - (1 - aimed_recall) * (k_ - 1) / k_;
    return index.probes_for(recall, queries_of(lists), truth);
  }

  double run_approximately() {
    stage indexing(about_, "Making cells");
    const ops::cell_index index(pool_, about_.seed(), indexing.by_shares());
    indexing.finish();
    const std::size_t probes = probes_needed(index);
    const bool from_the_pool =
        std::ranges::equal(lists_, vertices_, {}, [&](auto list) { return query_of(list); });
    vertex_list order = from_the_pool ? index.pool_by_cell() : index.by_cell(queries_of(lists_));
    for (std::uint32_t& list : order) list = lists_[list];

    stage searching(about_, "Searching the cells", order.size());
    ops::parallel_blocks(order.size(), approximate_queries_per_task, [&](auto first, auto count) {
      const auto lists = std::span(order).subspan(first, count);
      write(lists, index.nearest(queries_of(lists), k_, probes));
      searching.advance(count);
    });
    return measured_recall();
  }

  // By their cosines, since a neighbour that ties with a true one is as good.
  double measured_recall() const {
    constexpr float rounding = 1e-6F;
    const vertex_list lists = sample("recall");
    const ops::matrix queries = queries_of(lists);
    ops::buffer<ops::match> truth = ops::nearest(queries, pool_, k_);
    std::size_t hits = 0;
    std::size_t total = 0;
    for (std::size_t i = 0; i < lists.size(); ++i) {
      const auto best = others(lists[i], std::span(truth).subspan(i * k_, k_));
      const ops::matrix found = ops::directions(
          about_.embedding(), {search_.neighbours + lists[i] * search_.top, best.size()});
      for (std::size_t rank = 0; rank < best.size(); ++rank, ++total) {
        const float cosine = ops::dot(queries.row(i), found.row(rank), found.columns());
        hits += cosine >= best.back().score - rounding ? 1 : 0;
      }
    }
    return static_cast<double>(hits) / total;
  }

  const subject& about_;
  const amil_search& search_;
  vertex_list vertices_;  // Of the pool.
  vertex_list lists_;
  ops::matrix pool_;
  std::size_t k_;
};

void check_search(const subject& about, const amil_search& search) {
  if (search.top == 0 || search.top > AMIL_MAX_VERTICES || search.query_count > AMIL_MAX_VERTICES) {
    throw failure(AMIL_INVALID_INPUT, "`top` must be from 1 to {0}, and the queries at most {0}.",
                  AMIL_MAX_VERTICES);
  }
  if (search.query_count > 0) abi::required(search.queries, "search->queries");
  for (const std::uint32_t query : std::span(search.queries, search.query_count)) {
    if (query < about.vertices()) continue;
    throw failure(AMIL_INVALID_INPUT, "A query is vertex {}, but there are only {} vertices.",
                  query, about.vertices());
  }
}

}  // namespace

double find_similar(const subject& about, const amil_search& search) {
  check_search(about, search);
  const std::size_t lists = search.queries != nullptr ? search.query_count : about.vertices();
  if (lists == 0) return 1;
  abi::required(search.neighbours, "search->neighbours");

  const bool among_all = search.among != nullptr && std::string_view(search.among) == "all";
  const auto type_of = [&](std::size_t vertex) {
    return among_all ? 0 : about.names().type_of(vertex);
  };
  std::optional<std::uint32_t> among;
  if (search.among != nullptr && !among_all) among = about.names().find_type(search.among);

  const std::size_t types = about.names().type_names.size() + 1;
  std::vector<vertex_list> pools(types);
  std::vector<vertex_list> askers(types);
  for (std::uint32_t vertex = 0; vertex < about.vertices(); ++vertex) {
    pools[type_of(vertex)].push_back(vertex);
  }
  for (std::uint32_t list = 0; list < lists; ++list) {
    const std::uint32_t query = search.queries != nullptr ? search.queries[list] : list;
    askers[among.value_or(type_of(query))].push_back(list);
  }
  double hits = 0;
  for (std::size_t type = 0; type < types; ++type) {
    const std::size_t count = askers[type].size();
    if (count == 0) continue;
    hits +=
        count * pool_search(about, search, std::move(pools[type]), std::move(askers[type])).run();
  }
  return hits / lists;
}

}  // namespace amil::answers
