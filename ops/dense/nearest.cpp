#include "ops/dense/nearest.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "ops/dense/best_matches.hpp"
#include "ops/dense/dense.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::ops {
namespace {

constexpr std::size_t pool_rows_per_tile = 512;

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
