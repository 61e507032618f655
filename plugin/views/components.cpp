#include "plugin/views/components.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "plugin/views/column_scales.hpp"
#include "plugin/views/row_weigher.hpp"
#include "plugin/views/sample.hpp"

namespace amil::views {
namespace {

// Some vertices' weighted attributes, and the table that each has them from.
struct weighed_sample {
  weighed_sample(const row_weigher& weigher, std::vector<std::uint32_t> chosen,
                 weighted_rows weighed)
      : rows(std::move(chosen)), x(std::move(weighed)) {
    for (std::uint32_t i = 0; i < rows.size(); ++i) {
      if (x.all().is_zero_row(i)) continue;
      present.push_back(i);
      tables.push_back(static_cast<std::uint32_t>(weigher.table_of(rows[i])));
    }
  }

  weighed_sample part(const row_weigher& weigher, std::span<const std::uint32_t> positions) const {
    std::vector<std::uint32_t> chosen;
    for (const std::uint32_t i : positions) chosen.push_back(rows[i]);
    return {weigher, std::move(chosen), x.gathered(positions)};
  }

  // x · weights for the rows that are present, each less the mean of its table.
  ops::matrix centred(const ops::affine_map& map, ops::matrix& means,
                      const ops::ranks& team) const {
    ops::matrix all(x.all().rows(), map.weights.columns());
    map.apply(x.all(), all);
    ops::matrix y = ops::gathered(all, present);
    std::vector<float> shares(means.rows());
    for (const std::uint32_t table : tables) ++shares[table];
    team.sum(std::span(shares));
    for (float& share : shares) share = 1 / std::max(share, 1.0F);
    ops::matrix sums = ops::matrix::zeros(means.rows(), means.columns());
    ops::scatter_add_rows(y, tables, sums);
    team.sum(sums);
    ops::add_scaled_rows(shares.data(), sums, means);
    ops::add(-1, ops::gathered(means, tables), y);
    return y;
  }

  std::vector<std::uint32_t> rows;
  weighted_rows x;
  std::vector<std::uint32_t> present;
  std::vector<std::uint32_t> tables;
};

// The axes, and after them each axis again with a random half of its columns, `splits` times.
ops::affine_map with_halves(const job& work, const ops::matrix& axes, std::size_t splits) {
  // A category's values exclude each other, so they stay together.
  std::vector<std::uint32_t> sources(axes.rows());
  std::iota(sources.begin(), sources.end(), 0);
  for (const input::column_group& group : work.attributes.groups()) {
    if (group.kind == AMIL_CATEGORY) std::fill_n(&sources[group.first], group.width, group.first);
  }
  const std::size_t k = axes.columns();
  ops::affine_map map{ops::matrix::zeros(axes.rows(), (splits + 1) * k),
                      ops::matrix::zeros(1, (splits + 1) * k)};
  const ops::random_stream random(work.options.seed, "halves");
  for (std::size_t j = 0; j < axes.rows(); ++j) {
    const std::uint32_t taken = random.bits(sources[j])[0] | 1;
    for (std::size_t part = 0; part <= splits; ++part) {
      if ((taken >> part & 1) != 0) std::copy_n(axes.row(j), k, &map.weights(j, part * k));
    }
  }
  return map;
}

// The positions of a sample's rows: most fit the leading axes, and the others test them. Tested on
// their own rows, axes of wide noise would pass too.
struct holdout {
  holdout(const job& work, std::span<const std::uint32_t> rows) {
    constexpr std::size_t one_tested_in = 5;
    const ops::random_stream random(work.options.seed, "reliability");
    for (std::uint32_t i = 0; i < rows.size(); ++i) {
      const std::size_t vertex = work.graph.vertices.first() + rows[i];
      (random.below(one_tested_in, vertex) == 0 ? tested : fitted).push_back(i);
    }
  }

  std::vector<std::uint32_t> fitted;
  std::vector<std::uint32_t> tested;
};

// A few axes of the fitted rows, and many of all the rows. One covariance may serve both.
std::pair<ops::affine_map, ops::affine_map> few_and_many_axes(const job& work,
                                                              const weighted_rows& x,
                                                              const holdout& split, std::size_t few,
                                                              std::size_t many) {
  const ops::ranks& team = work.graph.ranks();
  const auto axes_of = [&](const auto& rows, std::size_t count, std::string_view purpose) {
    return ops::principal_axes(rows, count, team, {work.options.seed, purpose}).projection;
  };
  if (!ops::goes_by_covariance(x.all(), many, team)) {
    ops::affine_map leading = axes_of(x.gathered(split.fitted).all(), few, "reliability");
    return {std::move(leading), axes_of(x.all(), many, "components")};
  }
  const ops::moments fitted = ops::moments_of(x.gathered(split.fitted).all(), team);
  const ops::moments all = fitted.with(ops::moments_of(x.gathered(split.tested).all(), team));
  return {axes_of(fitted, few, "reliability"), axes_of(all, many, "components")};
}

// The share of a leading axis that is signal: how well two random halves of the columns agree on
// it (Rulon's split-half reliability).
float split_half_reliability(const job& work, const ops::matrix& axes, const weighed_sample& test,
                             std::size_t tables) {
  constexpr std::size_t splits = 7;
  const ops::ranks& team = work.graph.ranks();
  const std::size_t k = axes.columns();
  ops::matrix means = ops::matrix::zeros(std::max<std::size_t>(tables, 1), (splits + 1) * k);
  const ops::matrix y = test.centred(with_halves(work, axes, splits), means, team);
  std::vector<double> sums(2 * k + 1);
  for (std::size_t i = 0; i < y.rows(); ++i) {
    for (std::size_t j = 0; j < k; ++j) {
      for (std::size_t part = 1; part <= splits; ++part) {
        sums[j] += 4 * y(i, part * k + j) * (y(i, j) - y(i, part * k + j));
      }
      sums[k + j] += splits * y(i, j) * y(i, j);
    }
    ++sums.back();
  }
  team.sum(std::span(sums));
  double shared = 0;
  double variance = 0;
  for (std::size_t j = 0; j < k; ++j) {
    shared += std::max(sums[j], 0.0);
    variance += sums[k + j];
  }
  const double r = variance > 0 ? std::min(1.0, shared / variance) : 0;
  return shown_beyond_chance(r, (1 - r * r) / std::sqrt(1 + sums.back() * static_cast<double>(k)),
                             sums.back());
}

}  // namespace

weighted_rows weigh_all(const job& work) {
  preparation prepared;
  fit_column_scales(work, prepared);
  std::vector<std::uint32_t> rows(work.attributes.rows());
  std::iota(rows.begin(), rows.end(), 0);
  return row_weigher(work, prepared).weigh(rows);
}

void fit_components(const job& work, preparation& prepared) {
  fit_column_scales(work, prepared);
  const row_weigher weigher(work, prepared);
  const ops::ranks& team = work.graph.ranks();
  const auto sampled = [&](std::size_t size) {
    return spread_sample(work.graph.vertices, size, work.options.seed);
  };
  const std::size_t size =
      work.attributes.is_sparse() ? statistics_size : dense_sample_size(weigher.columns());
  const std::vector<std::uint32_t> rows = sampled(size);
  const weighed_sample sample(weigher, rows, weigher.weigh(rows));
  const holdout split(work, rows);

  const std::size_t count = prepared.components.bias.columns();
  prepared.components = {};
  const std::size_t judged =
      std::clamp<std::size_t>(weigher.columns() / 2, 1, fitting::leading_axes);
  const std::size_t sought = std::clamp(fitting::fewest_components, count, weigher.columns());
  auto [few, many] = few_and_many_axes(work, sample.x, split, 2 * judged, sought);
  prepared.judged.attribute_reliability = split_half_reliability(
      work, few.first_outputs(judged).weights, sample.part(weigher, split.tested), prepared.tables);
  prepared.components = std::exchange(many, {}).first_outputs(count);
  // One more step, on enough rows to meet the rare columns.
  if (work.attributes.is_sparse() && work.graph.vertices.total() > size) {
    const weighted_rows more = weigher.weigh(sampled(sparse_sample_size(weigher.columns())));
    prepared.components =
        ops::refined_axes(more.all(), std::move(prepared.components.weights), 1, team).projection;
  }
  // Or the difference between the types would be most of every row.
  if (prepared.tables > 1) sample.centred(prepared.components, prepared.table_means, team);
}

void apply_components(const job& work, const preparation& prepared, ops::row_store& p) {
  const row_weigher weigher(work, prepared);
  const std::size_t size =
      ops::rows_per_product(work.attributes.is_sparse() ? 0 : weigher.columns());
  ops::parallel_blocks(p.rows(), size, [&](std::size_t first, std::size_t count) {
    work.poll();
    std::vector<std::uint32_t> rows(count);
    std::iota(rows.begin(), rows.end(), first);
    const weighted_rows x = weigher.weigh(rows);
    ops::matrix block(count, prepared.components.bias.columns());
    prepared.components.apply(x.all(), block);
    for (std::size_t i = 0; i < count; ++i) {
      if (const std::size_t table = weigher.table_of(first + i);
          table < prepared.table_means.rows()) {
        ops::add(-1, prepared.table_means.row_range(table, 1), block.row_range(i, 1));
      }
      // Once centred, a vertex that says nothing would look like the opposite of the average one.
      if (x.all().is_zero_row(i)) std::fill_n(block.row(i), block.columns(), 0);
    }
    ops::normalise_rows(block);
    p.write(first, 0, block);
  });
}

}  // namespace amil::views
