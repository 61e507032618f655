#include "adapters/report/scores/list_recall.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "ops/dense/best_matches.hpp"
#include "ops/dense/dense.hpp"
#include "ops/dense/rows.hpp"
#include "ops/points/points.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::report {
namespace {

constexpr std::size_t most_lists = 2000;  // They give the recall to about a point.
constexpr std::size_t lists_per_task = 64;
constexpr std::size_t candidates_per_tile = 2048;
constexpr float ruled_out = -std::numeric_limits<float>::infinity();

class list_test {
 public:
  list_test(const link_split& split, std::uint64_t seed) : split_(split) {
    choose_queries(seed);
    constexpr std::uint32_t not_asked = std::numeric_limits<std::uint32_t>::max();
    std::vector<std::uint32_t> list_of(split.vertices, not_asked);
    for (std::uint32_t i = 0; i < queries_.size(); ++i) list_of[queries_[i]] = i;
    const auto note = [&](std::uint32_t u, std::uint32_t v, auto& ends) {
      if (list_of[u] != not_asked) ends[list_of[u]].push_back(v);
    };
    hidden_.resize(queries_.size());
    present_.resize(queries_.size());
    for (const auto& [u, v] : split.held_out) {
      note(u, v, hidden_);
      note(v, u, hidden_);
      linked_types_.insert(std::minmax({split.type_of(u), split.type_of(v)}));
    }
    for (const std::uint32_t u : queries_) note(u, u, present_);
    for (const auto& [u, v] : split.kept) {
      note(u, v, present_);
      note(v, u, present_);
    }
    for (auto& ends : present_) std::ranges::sort(ends);
  }

  const std::vector<std::uint32_t>& queries() const { return queries_; }

  // List i goes by the inner products of asking[i] with the pool's rows.
  double recall(ops::const_view asking, ops::const_view pool, std::size_t top) const {
    const std::size_t tasks = ops::ceil_div(queries_.size(), lists_per_task);
    const double sum = ops::parallel_sum(tasks, [&](std::size_t task) {
      const std::size_t first = task * lists_per_task;
      const std::size_t count = std::min(lists_per_task, queries_.size() - first);
      std::vector best(count, ops::best_matches(top));
      ops::matrix scores;
      for (std::size_t start = 0; start < pool.rows; start += candidates_per_tile) {
        scores.reshape(count, std::min(candidates_per_tile, pool.rows - start));
        ops::multiply_tile(asking.row_range(first, count),
                           ops::transposed(pool.row_range(start, scores.columns())), scores);
        for (std::size_t i = 0; i < count; ++i) {
          rule_out(first + i, start, {scores.row(i), scores.columns()});
          best[i].offer(scores.row(i), scores.columns(), start);
        }
      }
      double recalled = 0;
      for (std::size_t i = 0; i < count; ++i) recalled += share_found(first + i, best[i], top);
      return recalled;
    });
    return sum / static_cast<double>(queries_.size());
  }

 private:
  void choose_queries(std::uint64_t seed) {
    std::vector<bool> asks(split_.vertices);
    for (const auto& [u, v] : split_.held_out) asks[u] = asks[v] = true;
    std::vector<std::uint32_t> all;
    for (std::uint32_t v = 0; v < asks.size(); ++v) {
      if (asks[v] && (split_.names.two_sided == 0 || split_.type_of(v) == 0)) all.push_back(v);
    }
    const std::size_t count = std::min(most_lists, all.size());
    for (const auto i : ops::random_sample(all.size(), count, {seed, "vertices with lists"})) {
      queries_.push_back(all[i]);
    }
  }

  void rule_out(std::size_t list, std::size_t start, std::span<float> scores) const {
    const auto& present = present_[list];
    for (auto v = std::ranges::lower_bound(present, start);
         v != present.end() && *v < start + scores.size(); ++v) {
      scores[*v - start] = ruled_out;
    }
    if (split_.names.type_count == 0) return;
    std::vector<char> offered(split_.names.type_count);
    for (std::uint32_t type = 0; type < offered.size(); ++type) {
      offered[type] = linked_types_.contains(std::minmax({split_.type_of(queries_[list]), type}));
    }
    for (std::size_t j = 0; j < scores.size(); ++j) {
      if (offered[split_.type_of(start + j)] == 0) scores[j] = ruled_out;
    }
  }

  double share_found(std::size_t list, ops::best_matches& best, std::size_t top) const {
    std::vector<ops::match> places(top, {ruled_out, queries_[list]});
    best.write(places.data());
    const auto found = std::ranges::count_if(hidden_[list], [&](std::uint32_t v) {
      return std::ranges::count(places, v, &ops::match::row) > 0;
    });
    return static_cast<double>(found) / static_cast<double>(hidden_[list].size());
  }

  const link_split& split_;
  std::vector<std::uint32_t> queries_;
  std::vector<std::vector<std::uint32_t>> hidden_;
  std::vector<std::vector<std::uint32_t>> present_;  // With the query itself.
  std::set<vertex_pair> linked_types_;
};

}  // namespace

list_recall recall_of_lists(ops::const_view embedding, const link_split& split, std::size_t top,
                            std::uint64_t seed) {
  const list_test test(split, seed);
  ops::matrix degrees = ops::matrix::zeros(split.vertices, 1);
  for (const auto& [u, v] : split.kept) {
    ++degrees(u, 0);
    ++degrees(v, 0);
  }
  ops::matrix ones(test.queries().size(), 1);
  ops::fill(ones, 1);
  return {test.recall(ops::gathered(embedding, test.queries()), embedding, top),
          test.recall(ones, degrees, top)};
}

}  // namespace amil::report
