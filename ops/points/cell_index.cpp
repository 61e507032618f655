#include "ops/points/cell_index.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ops/dense/best_matches.hpp"
#include "ops/dense/dense.hpp"
#include "ops/dense/rows.hpp"
#include "ops/points/k_means.hpp"
#include "ops/points/points.hpp"

namespace amil::ops {
namespace {

// Rough centres serve as well as converged ones.
constexpr std::size_t iterations_for_cells = 8;
constexpr std::size_t training_rows_per_cell = 40;
constexpr std::size_t visitors_per_tile = 192;
constexpr std::size_t cell_rows_per_tile = 512;

// The search of one block of queries.
class block_search {
 public:
  block_search(const_view queries, std::size_t k)
      : queries_(queries), lengths_(squared_lengths(queries)) {
    while (best_.size() < queries.rows) best_.emplace_back(k);
  }

  void visit(std::span<const std::uint32_t> visitors, const_view cell, std::size_t first_row) {
    for (std::size_t next = 0; next < visitors.size();) {
      active_.clear();
      const std::size_t left = visitors.size() - next;
      const std::size_t end = next + ceil_div(left, ceil_div(left, visitors_per_tile));
      for (; next < end; ++next) active_.push_back(visitors[next]);
      for (std::size_t start = 0; start < cell.rows; start += cell_rows_per_tile) {
        compare(cell.row_range(start, std::min(cell_rows_per_tile, cell.rows - start)),
                first_row + start);
      }
    }
  }

  best_matches& best(std::size_t query) { return best_[query]; }

 private:
  // Nothing beats a copy of the query, so a cell full of copies costs one tile, not all pairs.
  bool is_settled(std::size_t query) const {
    constexpr float rounding = 1e-6F;
    return best_[query].bar() >= lengths_[query] - rounding;
  }

  void compare(const_view rows, std::size_t first_row) {
    std::erase_if(active_, [&](std::uint32_t query) { return is_settled(query); });
    if (active_ != gathered_rows_) {
      gathered_rows_ = active_;
      gathered_.reshape(active_.size(), queries_.columns);
      for (std::size_t i = 0; i < active_.size(); ++i) {
        std::copy_n(queries_.row(active_[i]), queries_.columns, gathered_.row(i));
      }
    }
    scores_.reshape(active_.size(), rows.rows);
    multiply_tile(gathered_, transposed(rows), scores_);
    for (std::size_t i = 0; i < active_.size(); ++i) {
      best_[active_[i]].offer(scores_.row(i), rows.rows, first_row);
    }
  }

  const_view queries_;
  std::vector<float> lengths_;
  std::vector<best_matches> best_;
  std::vector<std::uint32_t> active_;
  std::vector<std::uint32_t> gathered_rows_;
  matrix gathered_;
  matrix scores_;
};

}  // namespace

cell_index::cell_index(const_view pool, std::uint64_t seed,
                       const std::function<void(double)>& advance) {
  clusters cells = k_means(pool, {.clusters = static_cast<std::size_t>(std::sqrt(pool.rows)),
                                  .seed = seed,
                                  .starts = 1,
                                  .iterations = iterations_for_cells,
                                  .sample = 0,
                                  .sample_per_cluster = training_rows_per_cell,
                                  .refinements = 0,
                                  .advance = advance});
  const std::size_t filled = cells.sizes.size() - std::ranges::count(cells.sizes, 0);
  centres_ = matrix(cells.centres.row_range(0, filled));
  normalise_rows(centres_);
  cell_of_row_ = std::move(cells.of_row);
  grouping members = grouped(cell_of_row_, filled);
  starts_ = std::move(members.starts);
  rows_ = std::move(members.rows);
  sorted_ = gathered(pool, rows_);
}

std::size_t cell_index::probes_for(double recall, const_view queries,
                                   std::span<const match> truth) const {
  matrix scores(queries.rows, centres_.rows());
  multiply(queries, transposed(centres_), scores);
  const std::size_t k = truth.size() / queries.rows;
  std::vector<std::size_t> needed;
  for (std::size_t i = 0; i < truth.size(); ++i) {
    const std::span row(scores.row(i / k), scores.columns());
    const float own = row[cell_of_row_[truth[i].row]];
    needed.push_back(1 + std::ranges::count_if(row, [&](float score) { return score > own; }));
  }
  std::ranges::sort(needed);
  return needed[static_cast<std::size_t>(recall * (needed.size() - 1))];
}

std::vector<std::uint32_t> cell_index::by_cell(const_view queries) const {
  const buffer<match> homes = ops::nearest(queries, centres_, 1);
  std::vector<std::uint32_t> cells(homes.size());
  std::ranges::transform(homes, cells.begin(), &match::row);
  return grouped(cells, centres_.rows()).rows;
}

buffer<match> cell_index::nearest(const_view queries, std::size_t k, std::size_t probes) const {
  const std::size_t cells = centres_.rows();
  const buffer<match> probed = ops::nearest(queries, centres_, probes);
  // All visit their nearest cell first, which raises their bars for the others.
  std::vector<std::uint32_t> turns(probed.size());
  for (std::size_t i = 0; i < probed.size(); ++i) {
    turns[i] = probed[i].row + (i % probes == 0 ? 0 : cells);
  }
  grouping visits = grouped(turns, 2 * cells);
  for (std::uint32_t& visit : visits.rows) visit /= probes;
  block_search search(queries, k);
  for (std::size_t turn = 0; turn < 2 * cells; ++turn) {
    search.visit(visits[turn], cell(turn % cells), starts_[turn % cells]);
  }
  buffer<match> matches(queries.rows * k);
  for (std::size_t i = 0; i < queries.rows; ++i) {
    if (search.best(i).is_full()) {
      search.best(i).write(&matches[i * k]);
    } else {
      std::ranges::copy(ops::nearest(queries.row_range(i, 1), sorted_, k), &matches[i * k]);
    }
  }
  for (match& each : matches) each.row = rows_[each.row];
  return matches;
}

}  // namespace amil::ops
