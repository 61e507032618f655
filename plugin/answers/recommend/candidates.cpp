#include "plugin/answers/recommend/candidates.hpp"

#include <algorithm>

#include "ops/dense/best_matches.hpp"
#include "ops/dense/dense.hpp"
#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "plugin/answers/recommend/lookalikes.hpp"
#include "plugin/answers/recommend/signals.hpp"
#include "plugin/answers/recommend/walks.hpp"

namespace amil::answers::recommender {
namespace {

// Enough to pay for a task's tables, and for a dense product.
constexpr std::size_t queries_per_task = 256;
constexpr std::size_t queries_per_block = 32;

// Marks a vertex that is taken already, or may not be.
constexpr float closed = -1;

class candidate_finder {
 public:
  candidate_finder(const evidence& known, const list_request& wanted)
      : known_(known),
        g_(known.graph),
        wanted_(wanted),
        length_(std::max(known.effort.shortlist, wanted.top / 2)),
        walks_(g_, known.effort.visits, 2 * length_ + std::max(length_, wanted.top)),
        offered_(g_.links.types()),
        type_shares_(g_.links.types()) {}

  candidate_lists& find(std::span<const std::uint32_t> block, std::size_t first_query,
                        const lookalikes& alike) {
    const ops::matrix own = known_.embedding_of(block);
    ops::matrix around = known_.neighbour_profiles(block);
    ops::normalise_rows(around.column_range(0, known_.dimensions));
    hub_scores_.reshape(block.size(), known_.hubs.size());
    ops::multiply_tile(
        known_.effort.svd ? around.column_range(known_.dimensions, svd_rank) : own.all(),
        ops::transposed(known_.hub_rows), hub_scores_);

    lists_.offsets.resize(1);
    lists_.vertices.clear();
    lists_.signals.clear();
    for (std::size_t i = 0; i < block.size(); ++i) {
      const std::uint32_t u = block[i];
      walks_.walk_from(u, alike.of(first_query + i));
      const float closure = close_neighbours(u);
      chosen_.clear();
      choose_by_paths();
      choose_hubs(u, hub_scores_.row(i));
      choose_the_rest(u, alike.of(first_query + i));
      describe({u, own.row(i), around.row(i), closure, type_shares_});
    }
    return lists_;
  }

 private:
  // Also notes the types that `u` has and may get. Returns its closure.
  float close_neighbours(std::uint32_t u) {
    for (std::uint32_t type = 0; type < offered_.size(); ++type) {
      offered_[type] = g_.links.offers(g_.type_of(u), type, wanted_.among) ? 1 : 0;
      type_shares_[type] = 0;
    }
    const float share = g_.damping[u] * g_.damping[u];
    float closure = 0;
    for (const std::uint32_t w : g_.neighbours.row(u)) {
      type_shares_[g_.type_of(w)] += share;
      if (paths* reached = walks_.find(w)) {
        closure += share * reached->allocation;
        reached->common = closed;
      }
    }
    if (paths* own = walks_.find(u)) own->common = closed;
    return closure;
  }

  void take(std::uint32_t v) {
    paths& found = walks_.at(v);
    if (found.common == closed) return;
    chosen_.push_back(found);
    found.common = closed;
    known_.fetch_ahead(v);
  }

  std::span<const ops::match> best_positive(const float* scores, std::size_t count,
                                            std::size_t length) {
    best_.reset(length, 0);
    best_.offer(scores, count, 0);
    return best_.best();
  }

  void choose_by_paths() {
    const std::span<const paths> reached = walks_.reached();
    path_scores_.reshape(4, reached.size());
    float* const two_steps = path_scores_.row(0);
    float* const three_steps = path_scores_.row(1);
    float* const peers = path_scores_.row(2);
    float* const alike = path_scores_.row(3);
    for (std::size_t i = 0; i < reached.size(); ++i) {
      const paths& v = reached[i];
      const float open = v.common != closed ? offered_[g_.type_of(v.vertex)] : 0;
      two_steps[i] = open * v.allocation;
      three_steps[i] = open * v.allocation3 * g_.rough_damping(v.vertex);
      peers[i] = open * v.peers;
      alike[i] = open * v.lookalikes;
    }
    for (const float* scores : {two_steps, three_steps, peers, alike}) {
      const std::size_t length = scores == alike ? length_ / 2 : length_;
      for (const ops::match& v : best_positive(scores, reached.size(), length)) {
        take(reached[v.row].vertex);
      }
    }
  }

  void choose_hubs(std::uint32_t u, float* scores) {
    const auto& pool = known_.hubs;
    const auto leave_out = [&](std::uint32_t v) {
      if (v > pool.back()) return;
      const auto place = std::ranges::lower_bound(pool, v);
      if (*place == v) scores[place - pool.begin()] = 0;
    };
    leave_out(u);
    std::ranges::for_each(g_.neighbours.row(u), leave_out);
    for (std::size_t j = 0; j < pool.size() && !g_.types.empty(); ++j) {
      scores[j] *= offered_[g_.types[pool[j]]];
    }
    if (g_.types.empty() && offered_[0] == 0) return;
    for (const ops::match& v : best_positive(scores, pool.size(), length_)) take(pool[v.row]);
  }

  void choose_the_rest(std::uint32_t u, std::span<const ops::match> alike) {
    if (offered_[g_.type_of(u)] != 0) {
      for (const ops::match& v : alike) {
        if (g_.may_link(u, v.row)) take(v.row);
      }
    }
    const std::size_t count = chosen_.size() < wanted_.top ? wanted_.top : length_ / 4;
    g_.most_popular(u, wanted_.among, count, popular_);
    for (const std::uint32_t v : popular_) take(v);
  }

  void describe(const query& u) {
    const std::size_t first = lists_.vertices.size();
    const std::size_t end = first + chosen_.size();
    lists_.offsets.push_back(end);
    lists_.vertices.resize(end);
    lists_.signals.resize(end * signal::count);
    const auto vertices = std::span(lists_.vertices).subspan(first);
    std::ranges::transform(chosen_, vertices.begin(), &paths::vertex);
    profiles_.reshape(vertices.size(), known_.profiles.columns());
    known_.read_profiles(vertices, profiles_);
    write_signals(known_, u, chosen_, profiles_,
                  {lists_.signals.data() + first * signal::count, chosen_.size(), signal::count});
    for (std::uint32_t& v : vertices) v = g_.original[v];
  }

  const evidence& known_;
  const ranked_graph& g_;
  list_request wanted_;
  std::size_t length_;
  walks walks_;
  std::vector<float> offered_;  // 1 or 0 for each type.
  std::vector<float> type_shares_;
  ops::best_matches best_{1};
  ops::matrix path_scores_;
  std::vector<paths> chosen_;
  std::vector<std::uint32_t> popular_;
  ops::matrix profiles_;
  ops::matrix hub_scores_;
  candidate_lists lists_;
};

}  // namespace

ops::const_view candidate_lists::signal_rows() const {
  return {signals.data(), vertices.size(), signal::count};
}

void find_candidates(const subject& about, const char* stage_name, const evidence& known,
                     std::span<const std::uint32_t> queries, const list_request& wanted,
                     const std::function<void(const candidate_lists&)>& use) {
  std::vector<std::uint32_t> ranked(queries.size());
  std::ranges::transform(queries, ranked.begin(), [&](auto v) { return known.graph.rank[v]; });
  // Vertices that are embedded together walk much the same rows, which then stay in cache.
  const std::vector<std::uint32_t> order = known.by_cell(ranked).rows;
  std::ranges::transform(order, ranked.begin(),
                         [&](auto i) { return known.graph.rank[queries[i]]; });
  constexpr std::size_t cost_beside_lookalikes = 4;
  stage progress(about, stage_name, (1 + cost_beside_lookalikes) * queries.size());
  const lookalikes alike(known, ranked, progress);
  ops::parallel_blocks(ranked.size(), queries_per_task, [&](std::size_t first, std::size_t count) {
    candidate_finder finder(known, wanted);
    for (std::size_t i = first; i < first + count; i += queries_per_block) {
      const std::size_t size = std::min(queries_per_block, first + count - i);
      candidate_lists& found = finder.find(std::span(ranked).subspan(i, size), i, alike);
      found.queries = std::span(order).subspan(i, size);
      use(found);
    }
    progress.advance(cost_beside_lookalikes * count);
  });
}

}  // namespace amil::answers::recommender
