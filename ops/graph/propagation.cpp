#include "ops/graph/propagation.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "ops/runtime/parallel.hpp"
#include "ops/simd/kernels.hpp"
#include "ops/sparse/sparse.hpp"

namespace amil::ops {
namespace {

constexpr std::size_t entries_per_task = 65536;

}  // namespace

block_access reader_of(const_view x) {
  return [x](std::size_t top, std::size_t left, view block) {
    simd().blend(1, x.row_range(top, block.rows).column_range(left, block.columns), 0, block);
  };
}

block_access blender_of(view x, float a, float b) {
  return [=](std::size_t top, std::size_t left, view block) {
    simd().blend(a, block, b, x.row_range(top, block.rows).column_range(left, block.columns));
  };
}

propagation::propagation(const graph& g, weight_scale weights, std::size_t rows_per_piece)
    : halo_(g, rows_per_piece),
      logarithms_(weights.logarithmic ? halo_.rounds() : 0),
      unit_weight_(weights.logarithmic ? 1 : static_cast<float>(weights.unit)),
      degrees_(g.vertices.local()),
      inner_(g.vertices.local()) {
  for (std::size_t round = 0; round < logarithms_.size(); ++round) {
    const buffer<float>& given = halo_.edges(round).values;
    logarithms_[round].resize(given.size());
    parallel_blocks(given.size(), entries_per_task, [&](std::size_t first, std::size_t count) {
      std::transform(
          &given[first], &given[first] + count, &logarithms_[round][first], [&](float weight) {
            return static_cast<float>(std::log1p(weight / weights.unit) * std::numbers::log2e);
          });
    });
  }
  parallel_rows(g.neighbours.offsets, entries_per_task, [&](std::size_t first, std::size_t count) {
    for (std::size_t row = first; row < first + count; ++row) {
      double degree = 0;
      for (std::size_t round = 0; round < halo_.rounds(); ++round) {
        const std::uint64_t* ends = &halo_.edges(round).offsets[row];
        const float* values = weights_of(round);
        degree += values == nullptr ? static_cast<double>(ends[1] - ends[0])
                                    : std::accumulate(values + ends[0], values + ends[1], 0.0);
      }
      degrees_[row] = static_cast<float>(degree / unit_weight_);
    }
  });
  const double total = g.ranks().total(std::accumulate(degrees_.begin(), degrees_.end(), 0.0));
  mean_degree_ = total / std::max(static_cast<double>(g.vertices.total() - g.isolated), 1.0);
  regularise(0);
}

const float* propagation::weights_of(std::size_t round) const {
  const float* given = halo_.edges(round).values_or_null();
  return given == nullptr || logarithms_.empty() ? given : logarithms_[round].data();
}

void propagation::regularise(double mean_degrees) {
  regulariser_ = mean_degrees * mean_degree_;
  const auto added = static_cast<float>(1 + regulariser_);
  parallel_blocks(inner_.size(), entries_per_task, [&](std::size_t first, std::size_t count) {
    for (std::size_t row = first; row < first + count; ++row) {
      inner_[row] = 1 / std::sqrt(added + degrees_[row]);
    }
  });
}

std::vector<float> propagation::two_hop_returns(std::span<const std::uint32_t> rows) const {
  buffer<float> factors(halo_.table_rows());
  std::ranges::copy(inner_, factors.begin());
  std::vector<float> returns(rows.size());
  for (std::size_t round = 0; round < halo_.rounds(); ++round) {
    halo_.fetch(round, reinterpret_cast<std::byte*>(factors.data()), sizeof(float));
    const csr& edges = halo_.edges(round);
    const float* weights = weights_of(round);
    parallel_blocks(rows.size(), rows_per_block(0), [&](std::size_t first, std::size_t count) {
      for (std::size_t i = first; i < first + count; ++i) {
        float sum = round == 0 ? diagonal(rows[i]) : 0;
        for (auto e = edges.offsets[rows[i]]; e < edges.offsets[rows[i] + 1]; ++e) {
          const float entry =
              factors[edges.indices[e]] * (weights != nullptr ? weights[e] : 1) / unit_weight_;
          sum += entry * entry;
        }
        returns[i] += sum * diagonal(rows[i]);
      }
    });
  }
  return returns;
}

void propagation::apply(std::size_t columns, const block_access& read, const std::vector<hop>& hops,
                        precision table) {
  const bool several_rounds = halo_.rounds() > 1;
  const std::size_t panel = panel_columns(table, several_rounds);
  for (std::size_t left = 0; left < columns; left += panel) {
    const std::size_t width = std::min(panel, columns - left);
    table_.reshape(halo_.table_rows(), width, table);
    next_table_.reshape(hops.size() > 1 ? halo_.table_rows() : 0, width, table);
    unfinished_.reshape(several_rounds ? inner_.size() : 0, width);
    parallel_blocks(inner_.size(), rows_per_block(width),
                    [&](std::size_t first, std::size_t count) {
                      matrix block(count, width);
                      read(first, left, block);
                      table_.write(first, 0, block, &inner_[first]);
                    });
    for (const hop& each : hops) {
      const bool is_last = &each == &hops.back();
      const auto finish = [&](std::size_t first, std::size_t, view block) {
        if (each.then) each.then(first, left, block);
        if (!is_last) next_table_.write(first, 0, block, &inner_[first]);
      };
      for (std::size_t round = 0; round < halo_.rounds(); ++round) {
        halo_.fetch(round, table_.bytes(), table_.row_bytes());
        sum_round(round, left, width, each.factor, finish);
      }
      if (!is_last) std::swap(table_, next_table_);
    }
  }
}

void propagation::sum_round(std::size_t round, std::size_t left, std::size_t columns,
                            linear_factor factor, const block_access& write) {
  const csr& edges = halo_.edges(round);
  const bool last = round + 1 == halo_.rounds();
  parallel_rows(
      edges.offsets, gathers_per_task(columns), [&](std::size_t first, std::size_t count) {
        matrix block(unfinished_.empty() ? count : 0, columns);
        const view sums = unfinished_.empty() ? block.all() : unfinished_.row_range(first, count);
        buffer<float> factors(count);
        buffer<float> own_weights(count);
        for (std::size_t i = 0; i < count; ++i) {
          factors[i] = factor.gain * inner_[first + i] / unit_weight_;
          own_weights[i] = unit_weight_ * (1 - factor.root / diagonal(first + i));
        }
        table_.sum_rows({.begins = &edges.offsets[first],
                         .ends = &edges.offsets[first + 1],
                         .indices = edges.indices.data(),
                         .weights = weights_of(round),
                         .factors = last ? factors.data() : nullptr,
                         .own = first,
                         .own_weights = round == 0 ? own_weights.data() : nullptr,
                         .start_from_out = round > 0},
                        sums);
        if (last) write(first, left, sums);
      });
}

}  // namespace amil::ops
