#include "plugin/views/structure.hpp"

#include <algorithm>
#include <vector>

#include "ops/dense/dense.hpp"
#include "ops/dense/factorise.hpp"
#include "ops/dense/principal_axes.hpp"
#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "plugin/views/sample.hpp"

namespace amil::training {
namespace {

constexpr int iterations = 8;
constexpr int hops_per_iteration = 4;
// Not the run's seed, which a warm start may change.
constexpr std::uint64_t structure_seed = 0;

constexpr std::size_t block_rows = 256;

// The mean of pᵀp over the vertices. A sample would miss the signals of small components.
ops::matrix mean_gram(const ops::partition& vertices, std::size_t columns,
                      const ops::row_store& p) {
  const std::size_t size = std::max(block_rows, ops::ceil_div(p.rows(), 128));
  std::vector parts(ops::ceil_div(p.rows(), size), ops::matrix::zeros(columns, columns));
  ops::parallel_blocks(p.rows(), size, [&](std::size_t first, std::size_t count) {
    ops::matrix block;
    for (std::size_t row = first; row < first + count; row += block_rows) {
      block.reshape(std::min(block_rows, first + count - row), columns);
      p.read(row, 0, block);
      ops::multiply_tile(transposed(ops::factor(block)), block, parts[first / size],
                         {.into = ops::store::add});
    }
  });
  ops::matrix gram = ops::matrix::zeros(columns, columns);
  for (const ops::matrix& part : parts) {
    ops::add(1 / static_cast<float>(vertices.total()), part, gram);
  }
  vertices.ranks().sum(gram);
  return gram;
}

}  // namespace

void structure_components(const ops::partition& vertices, std::size_t columns,
                          const std::function<void()>& hop, ops::row_store& p) {
  const auto update = [&](bool reads, const auto& change) {
    ops::parallel_blocks(p.rows(), block_rows, [&](std::size_t first, std::size_t count) {
      ops::matrix block(count, columns);
      if (reads) p.read(first, 0, block);
      change(first, block);
      p.write(first, 0, block);
    });
  };

  const ops::random_stream random(structure_seed, "structure");
  update(false, [&](std::size_t first, ops::view block) {
    random.fill_signs(block, vertices.first() + first);
  });
  for (int i = 0; i < iterations; ++i) {
    for (int j = 0; j < hops_per_iteration; ++j) hop();
    const ops::matrix orthonormaliser = ops::inverse_cholesky(mean_gram(vertices, columns, p));
    update(true,
           [&](std::size_t, ops::view block) { ops::multiply_in_place(block, orthonormaliser); });
  }

  ops::matrix sample =
      p.gathered(spread_sample(vertices, statistics_size, structure_seed), columns);
  ops::normalise_rows(sample);
  ops::matrix minus_mean = ops::centre_columns(sample, sample, vertices.ranks());
  ops::scale(-1, minus_mean);
  update(true, [&](std::size_t, ops::view block) {
    ops::normalise_rows(block);
    ops::add_to_rows(minus_mean.row(0), block);
    ops::normalise_rows(block);
  });
}

}  // namespace amil::training
