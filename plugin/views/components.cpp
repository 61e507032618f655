#include "plugin/views/components.hpp"

#include <algorithm>
#include <numeric>

#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "plugin/views/row_weigher.hpp"
#include "plugin/views/sample.hpp"

namespace amil::training {
namespace {

ops::matrix weigh_dense(const row_weigher& weigher, std::span<const std::uint32_t> rows) {
  ops::matrix weighted(rows.size(), weigher.columns());
  const auto read_runs = [&](std::size_t first, std::size_t count) {
    for (std::size_t i = first, end = first; i < first + count; i = end) {
      while (end < first + count && rows[end] - rows[i] == end - i) ++end;
      weigher.read(rows[i], weighted.row_range(i, end - i));
    }
  };
  ops::parallel_blocks(rows.size(), ops::rows_per_product(weigher.columns()), read_runs);
  return weighted;
}

ops::matrix project_block(const ops::affine_map& components, const ops::any_rows& weighted) {
  ops::matrix p(weighted.rows(), components.bias.columns());
  components.apply(weighted, p);
  // Once centred, a vertex that says nothing would look like the opposite of the average vertex.
  for (std::size_t i = 0; i < p.rows(); ++i) {
    if (weighted.is_zero_row(i)) std::fill_n(p.row(i), p.columns(), 0);
  }
  ops::normalise_rows(p);
  return p;
}

}  // namespace

void fit_components(const job& work, preparation& prepared) {
  estimate_column_weights(work.attributes.summary(), prepared);
  const row_weigher weigher(work.attributes, prepared);
  const std::size_t count = prepared.components.bias.columns();
  prepared.components = {};
  const auto fit = [&](const ops::any_rows& rows) {
    const ops::random_stream random(work.options.seed, "components");
    prepared.components = ops::principal_axes(rows, count, work.graph.ranks(), random).projection;
  };
  const auto sample = [&](std::size_t size) {
    return spread_sample(work.graph.vertices, size, work.options.seed);
  };
  if (!work.attributes.is_sparse()) {
    return fit(weigh_dense(weigher, sample(dense_sample_size(weigher.columns()))));
  }
  const ops::csr by_row = weigher.sparse(sample(sparse_sample_size(weigher.columns())));
  const ops::csr by_column = ops::transpose(by_row);
  fit(ops::sparse_rows{&by_row, &by_column, 0, by_row.rows()});
}

void apply_components(const job& work, const preparation& prepared, ops::row_store& p) {
  const row_weigher weigher(work.attributes, prepared);
  const bool sparse = work.attributes.is_sparse();
  const std::size_t size = ops::rows_per_product(sparse ? 0 : weigher.columns());
  ops::parallel_blocks(p.rows(), size, [&](std::size_t first, std::size_t count) {
    work.poll();
    std::vector<std::uint32_t> rows(count);
    std::iota(rows.begin(), rows.end(), first);
    if (sparse) {
      const ops::csr weighted = weigher.sparse(rows);
      p.write(first, 0,
              project_block(prepared.components, ops::sparse_rows{&weighted, nullptr, 0, count}));
    } else {
      p.write(first, 0, project_block(prepared.components, weigh_dense(weigher, rows)));
    }
  });
}

}  // namespace amil::training
