#include "ops/dense/nearest.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "ops/dense/dense.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/simd/kernels.hpp"

namespace amil::ops {
namespace {

constexpr std::size_t pool_rows_per_tile = 512;

// Collects scores above a bar, and raises the bar now and then. That beats a heap, whose every
// insertion is a chain of mispredicted branches.
class best_matches {
 public:
  explicit best_matches(std::size_t k) : k_(k) { kept_.reserve(2 * k); }

  void offer(const float* scores, std::size_t count, std::size_t first_row) {
    if (first_row == 0) bar_ = simd().bar_below_top(scores, count, k_);
    for (std::size_t j = simd().first_above(scores, 0, count, bar_); j < count;
         j = simd().first_above(scores, j + 1, count, bar_)) {
      kept_.push_back({scores[j], static_cast<std::uint32_t>(first_row + j)});
      if (kept_.size() == 2 * k_) prune();
    }
  }

  void write(match* out) {
    std::partial_sort_copy(kept_.begin(), kept_.end(), out, out + k_, wins);
  }

 private:
  static constexpr auto wins = [](const match& a, const match& b) {
    return a.score != b.score ? a.score > b.score : a.row < b.row;
  };

  void prune() {
    std::ranges::nth_element(kept_, kept_.begin() + (k_ - 1), wins);
    kept_.resize(k_);
    bar_ = kept_.back().score;
  }

  std::size_t k_;
  float bar_ = -std::numeric_limits<float>::infinity();
  std::vector<match> kept_;
};

}  // namespace

buffer<match> nearest(const_view queries, const_view pool, std::size_t k,
                      std::optional<std::size_t> own_first) {
  buffer<match> matches(queries.rows * k, match{});
  if (k == 0) return matches;
  const std::size_t tile = std::clamp<std::size_t>(queries.rows / 16, 64, 256);
  parallel_blocks(queries.rows, tile, [&](std::size_t first, std::size_t count) {
    std::vector<best_matches> best;
    while (best.size() < count) best.emplace_back(k);
    matrix scores;
    for (std::size_t start = 0; start < pool.rows; start += pool_rows_per_tile) {
      scores.reshape(count, std::min(pool_rows_per_tile, pool.rows - start));
      multiply_tile(queries.row_range(first, count),
                    transposed(pool.row_range(start, scores.columns())), scores);
      for (std::size_t i = 0; i < count; ++i) {
        if (own_first && *own_first + first + i - start < scores.columns()) {
          scores(i, *own_first + first + i - start) = -std::numeric_limits<float>::infinity();
        }
        best[i].offer(scores.row(i), scores.columns(), start);
      }
    }
    for (std::size_t i = 0; i < count; ++i) best[i].write(&matches[(first + i) * k]);
  });
  return matches;
}

}  // namespace amil::ops
