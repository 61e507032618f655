#include "plugin/training/components.hpp"

#include <algorithm>

#include "ops/parallel.hpp"
#include "ops/rows.hpp"
#include "plugin/training/row_weigher.hpp"
#include "plugin/training/sample.hpp"

namespace amil::training {
namespace {

// The weighted rows come from `sparse` if there is one, and else from the weigher.
void project_rows(const job& work, const row_weigher& weigher, const ops::csr* sparse,
                  const ops::affine_map& components, ops::row_store& p) {
  const std::size_t size = ops::rows_per_product(sparse != nullptr ? 0 : weigher.columns());
  ops::parallel_blocks(p.rows(), size, [&](std::size_t first, std::size_t count) {
    work.poll();
    ops::matrix dense(sparse != nullptr ? 0 : count, weigher.columns());
    if (sparse == nullptr) weigher.read(first, dense);
    const ops::any_rows weighted =
        sparse != nullptr ? ops::sparse_rows{sparse, nullptr, first, count} : ops::any_rows(dense);
    ops::matrix block(count, components.bias.columns());
    components.apply(weighted, block);
    // Once centred, a vertex that says nothing would look like the opposite of the average vertex.
    for (std::size_t i = 0; i < count; ++i) {
      if (weighted.is_zero_row(i)) std::fill_n(block.row(i), block.columns(), 0);
    }
    ops::normalise_rows(block);
    p.write(first, 0, block);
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

void fit_components(const job& work, preparation& prepared, ops::row_store& p) {
  estimate_column_weights(work.attributes.summary(), prepared);
  const row_weigher weigher(work.attributes, prepared);
  const std::size_t count = prepared.components.bias.columns();
  const auto fit = [&](const ops::any_rows& rows) {
    prepared.components = {};
    const ops::random_stream random(work.options.seed, "components");
    prepared.components = ops::principal_axes(rows, count, work.graph.ranks(), random).projection;
  };
  if (!work.attributes.is_sparse()) {
    fit(dense_sample(work, weigher));
    return project_rows(work, weigher, nullptr, prepared.components, p);
  }
  const ops::csr by_row = weigher.sparse();
  {
    // All rows take part, since a sample would never see the rare columns.
    const ops::csr by_column = ops::transpose(by_row);
    fit(ops::sparse_rows{&by_row, &by_column, 0, by_row.rows()});
  }
  project_rows(work, weigher, &by_row, prepared.components, p);
}

void apply_components(const job& work, const preparation& prepared, ops::row_store& p) {
  const row_weigher weigher(work.attributes, prepared);
  if (!work.attributes.is_sparse())
    return project_rows(work, weigher, nullptr, prepared.components, p);
  const ops::csr by_row = weigher.sparse();
  project_rows(work, weigher, &by_row, prepared.components, p);
}

}  // namespace amil::training
