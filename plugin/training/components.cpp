#include "plugin/training/components.hpp"

#include <algorithm>

#include "ops/parallel.hpp"
#include "ops/rows.hpp"
#include "plugin/training/row_weigher.hpp"
#include "plugin/training/sample.hpp"

namespace amil::training {
namespace {

void project(const preparation& prepared, const ops::any_rows& weighted, ops::view p) {
  prepared.components.apply(weighted, p);
  // Once centred, a vertex that says nothing would look like the opposite of the average vertex.
  for (std::size_t i = 0; i < p.rows; ++i) {
    if (weighted.is_zero_row(i)) std::fill_n(p.row(i), p.columns, 0);
  }
  ops::normalise_rows(p);
}

void project_dense(const job& work, const row_weigher& weigher, const preparation& prepared,
                   ops::view p) {
  ops::parallel_blocks(p.rows, ops::rows_per_product(weigher.columns()),
                       [&](std::size_t first, std::size_t count) {
                         work.poll();
                         ops::matrix weighted(count, weigher.columns());
                         weigher.read(first, weighted);
                         project(prepared, weighted, p.row_range(first, count));
                       });
}

ops::matrix dense_sample(const job& work, const row_weigher& weigher) {
  const auto rows =
      spread_sample(work.graph.vertices, dense_sample_size(weigher.columns()), work.options.seed);
  ops::matrix sample(rows.size(), weigher.columns());
  ops::parallel_blocks(rows.size(), ops::rows_per_block(weigher.columns()),
                       [&](std::size_t first, std::size_t count) {
                         for (std::size_t i = first, end = first; i < first + count; i = end) {
                           while (end < first + count && rows[end] - rows[i] == end - i) ++end;
                           weigher.read(rows[i], sample.row_range(i, end - i));
                         }
                       });
  return sample;
}

}  // namespace

void fit_components(const job& work, preparation& prepared, ops::view p) {
  estimate_column_weights(work.attributes.summary(), prepared);
  const row_weigher weigher(work.attributes, prepared);
  const auto fit = [&](const ops::any_rows& rows) {
    prepared.components = {};
    const ops::random_stream random(work.options.seed, "components");
    prepared.components =
        ops::principal_axes(rows, p.columns, work.graph.ranks(), random).projection;
  };
  if (work.attributes.is_sparse()) {
    // All rows take part, since a sample would never see the rare columns.
    const ops::csr by_row = weigher.sparse();
    const ops::csr by_column = ops::transpose(by_row);
    const ops::sparse_rows rows{&by_row, &by_column, 0, by_row.rows()};
    fit(rows);
    project(prepared, rows, p);
  } else {
    fit(dense_sample(work, weigher));
    project_dense(work, weigher, prepared, p);
  }
}

void apply_components(const job& work, const preparation& prepared, ops::view p) {
  const row_weigher weigher(work.attributes, prepared);
  if (!work.attributes.is_sparse()) return project_dense(work, weigher, prepared, p);
  const ops::csr by_row = weigher.sparse();
  project(prepared, ops::sparse_rows{&by_row, nullptr, 0, by_row.rows()}, p);
}

}  // namespace amil::training
