#include "plugin/answers/recommend/learn_ranker.hpp"

#include <algorithm>
#include <numeric>

#include "ops/dense/best_matches.hpp"
#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/runtime/random.hpp"
#include "plugin/answers/recommend/fit_ranker.hpp"
#include "plugin/answers/recommend/hidden_edges.hpp"
#include "plugin/answers/recommend/signals.hpp"

namespace amil::answers::recommender {
namespace {

using role = hidden_edges::role;
using vertex_list = std::vector<std::uint32_t>;

// With fewer, a tenth of the edges teaches nothing and measures nothing.
constexpr std::size_t fewest_edges = 100;
// Small graphs take several rounds to hide this many. Each costs an embedding.
constexpr std::size_t enough_hidden_edges = 8000;
constexpr std::size_t most_rounds = 4;
constexpr std::size_t most_lessons = 8000;
// They measure the recall to a point or two. Long lists take fewer, to bound the memory.
constexpr std::size_t most_tests = 2000;
constexpr std::size_t most_tested_places = 200'000;

// One round, whose graph and embedding live only as long as it does.
class round_of_hiding {
 public:
  round_of_hiding(const subject& about, std::size_t round)
      : about_(about),
        hidden_(about.graph(), about.seed(), round),
        known_(
            about, hidden_.rest(),
            {about.embed_anew(hidden_.rest()).data(), about.vertices(), about.embedding().columns},
            effort(about.graph())) {}

  void add_lessons(std::size_t most, std::vector<lesson>& lessons) const {
    const auto to_find = [&](std::uint32_t v) {
      if (hidden_.role_of(v) == role::testing) return vertex_list();
      vertex_list ends = hidden_.of(v);
      std::erase_if(ends, [&](std::uint32_t w) { return hidden_.role_of(w) == role::testing; });
      return ends;
    };
    const vertex_list queries = sample(most, to_find);
    add_lists(queries, {}, lessons, [&](std::uint32_t v, auto candidates, ops::const_view signals) {
      // A hidden link to a testing vertex is left out, as it is neither right nor wrong.
      const vertex_list all = hidden_.of(v);
      const vertex_list right = to_find(v);
      vertex_list kept;
      lesson made;
      for (std::uint32_t i = 0; i < candidates.size(); ++i) {
        const bool is_right = std::ranges::binary_search(right, candidates[i]);
        if (!is_right && std::ranges::binary_search(all, candidates[i])) continue;
        kept.push_back(i);
        made.shares.push_back(is_right ? 1 / static_cast<float>(right.size()) : 0);
      }
      made.signals = ops::gathered(signals, kept);
      return made;
    });
  }

  // Returns the sum of popularity's recalls.
  double add_tests(std::size_t most, const list_request& wanted, const std::vector<bool>& asked,
                   std::vector<lesson>& tests) const {
    const input::vertex_names& names = about_.graph().names;
    const auto to_find = [&](std::uint32_t v) {
      const bool is_tested = hidden_.role_of(v) == role::testing && asked[names.type_of(v)];
      if (!is_tested || hidden_.rest().degree(v) == 0) return vertex_list();
      vertex_list ends = hidden_.of(v);
      if (wanted.among)
        std::erase_if(ends, [&](auto w) { return names.type_of(w) != wanted.among; });
      return ends;
    };
    const vertex_list queries = sample(most, to_find);
    add_lists(queries, wanted, tests,
              [&](std::uint32_t v, auto candidates, ops::const_view signals) {
                return lesson{ops::matrix(signals), shares_of(candidates, to_find(v))};
              });

    const ranked_graph& g = known_.graph;
    double recalled = 0;
    vertex_list popular;
    for (const std::uint32_t v : queries) {
      g.most_popular(g.rank[v], wanted.among, wanted.top, popular);
      for (std::uint32_t& w : popular) w = g.original[w];
      for (const float share : shares_of(popular, to_find(v))) recalled += share;
    }
    return recalled;
  }

 private:
  static std::vector<float> shares_of(std::span<const std::uint32_t> candidates,
                                      const vertex_list& right) {
    std::vector<float> shares;
    for (const std::uint32_t v : candidates) {
      shares.push_back(std::ranges::binary_search(right, v) ? 1.0F / right.size() : 0);
    }
    return shares;
  }

  // At most `most` of the vertices that have something to find, drawn evenly.
  template <class ToFind>
  vertex_list sample(std::size_t most, ToFind to_find) const {
    vertex_list order(about_.vertices());
    std::iota(order.begin(), order.end(), 0);
    const ops::random_stream random(about_.seed(), "vertices with hidden edges");
    vertex_list chosen;
    for (std::size_t left = order.size(); left > 0 && chosen.size() < most; --left) {
      std::swap(order[random.below(left, left)], order[left - 1]);
      if (!to_find(order[left - 1]).empty()) chosen.push_back(order[left - 1]);
    }
    return chosen;
  }

  template <class Make>
  void add_lists(const vertex_list& queries, const list_request& wanted, std::vector<lesson>& out,
                 Make make) const {
    const std::size_t before = out.size();
    out.resize(before + queries.size());
    find_candidates(about_, "Looking for the hidden edges", known_, queries, wanted,
                    [&](const candidate_lists& found) {
                      for (std::size_t i = 0; i < found.lists(); ++i) {
                        const std::size_t query = found.queries[i];
                        out[before + query] =
                            make(queries[query], found.vertices_of(i), found.signals_of(i));
                      }
                    });
  }

  const subject& about_;
  hidden_edges hidden_;
  evidence known_;
};

double recall_of(const ranker& tested, const lesson& test, std::size_t top) {
  const std::vector<float> logits = tested.logits(test.signals);
  ops::best_matches list(top);
  list.offer(logits.data(), logits.size(), 0);
  double recalled = 0;
  for (const ops::match& place : list.best()) recalled += test.shares[place.row];
  return recalled;
}

}  // namespace

ranker learn_ranker(const subject& about, const list_request& wanted,
                    const std::vector<bool>& asked) {
  const std::size_t edges = about.graph().edges;
  const std::size_t rounds =
      edges < fewest_edges
          ? 0
          : std::min(ops::ceil_div(enough_hidden_edges * hidden_edges::parts, edges), most_rounds);
  std::vector<lesson> lessons;
  std::vector<lesson> tests;
  double popularity = 0;
  for (std::size_t i = 0; i < rounds; ++i) {
    const round_of_hiding round(about, i);
    round.add_lessons(most_lessons / rounds, lessons);
    const std::size_t most = std::min(most_tests, most_tested_places / wanted.top) / rounds;
    popularity += round.add_tests(most, wanted, asked, tests);
  }

  ranker learned = fit_ranker(about, std::move(lessons));
  const double recalled = ops::parallel_sum(
      tests.size(), [&](std::size_t i) { return recall_of(learned, tests[i], wanted.top); });
  const double count = std::max<double>(tests.size(), 1);
  learned.set_recall({0, wanted.top, tests.size(), recalled / count, popularity / count, 0});
  return learned;
}

}  // namespace amil::answers::recommender
