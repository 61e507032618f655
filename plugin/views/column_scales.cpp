#include "plugin/views/column_scales.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "ops/dense/rows.hpp"
#include "ops/ranks/shares.hpp"
#include "ops/runtime/parallel.hpp"
#include "plugin/views/sample.hpp"

namespace amil::views {
namespace {

constexpr float unbounded = std::numeric_limits<float>::max();

struct column_scale {
  float low = -unbounded;
  float high = unbounded;
  float centre = 0;
  float factor = 0;
  float logarithm_weight = 0;
  float offset = 0;
};

float as_float(double value) {
  return static_cast<float>(std::clamp<double>(value, -unbounded, unbounded));
}

float inverse(double scale) {
  return scale > std::numeric_limits<float>::min() ? static_cast<float>(1 / scale) : 0;
}

// Reorders the values.
double quantile(std::span<double> values, double share) {
  const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

struct fences {
  // Ties with the median are left out, or a column that is mostly one value would have no spread.
  explicit fences(std::span<double> values) : median(quantile(values, 0.5)) {
    std::vector<double> deviations;
    for (const double value : values) {
      if (value != median) deviations.push_back(std::abs(value - median));
    }
    constexpr double deviation_per_median = 1.4826;  // Of a normal distribution.
    spread = deviations.empty() ? 0 : deviation_per_median * quantile(deviations, 0.5);
  }

  double low() const { return median - fitting::fence_deviations * spread; }
  double high() const { return median + fitting::fence_deviations * spread; }

  double median;
  double spread;
};

// The mean and the scale of the values, once they are within the fences.
std::pair<double, double> moments(std::span<double> values, const fences& within) {
  for (double& value : values) value = std::clamp(value, within.low(), within.high());
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const auto [least, most] = std::ranges::minmax(values);
  return {mean, std::max(std::sqrt(squares / count), (most - least) / fitting::widest_range)};
}

column_scale measurement_scale(std::span<double> values, const fences& plain) {
  const double lower = plain.median - quantile(values, 0.25);
  const double upper = quantile(values, 0.75) - plain.median;
  if (upper <= fitting::skewed_quartiles * lower) {
    const auto [mean, scale] = moments(values, plain);
    return {as_float(plain.low()), as_float(plain.high()), as_float(mean), inverse(scale)};
  }
  const double start = std::max(plain.low(), quantile(values, 0.02));
  const double unit = (plain.median > start ? plain.median - start : plain.spread) / 2;
  for (double& value : values) value = std::log2(1 + std::max(value - start, 0.0) / unit);
  const fences logarithmic(values);
  const auto [mean, scale] = moments(values, logarithmic);
  const double high = start + unit * (std::exp2(logarithmic.high()) - 1);
  return {as_float(start), as_float(high), as_float(start),
          inverse(unit),   inverse(scale), as_float(mean * inverse(scale))};
}

// Every rank's rows, rank after rank.
ops::csr with_other_ranks(const ops::ranks& team, ops::csr x) {
  if (team.count() == 1) return x;
  std::adjacent_difference(x.offsets.begin(), x.offsets.end(), x.offsets.begin());
  x.offsets = ops::gather_items(team, std::span(x.offsets).subspan(1));
  x.offsets.insert(x.offsets.begin(), 0);
  std::partial_sum(x.offsets.begin(), x.offsets.end(), x.offsets.begin());
  return {x.columns, x.offsets, ops::gather_items(team, x.indices),
          ops::gather_items(team, x.values)};
}

class column_judge {
 public:
  explicit column_judge(const job& work)
      : job_(work), summary_(work.attributes.summary()), sample_(sampled_columns()) {}

  column_scale scale_of(std::size_t j, const input::column_group& group) const {
    if (summary_.deviation(j) == 0) return {};
    std::vector<double> values(sample_.values.begin() + sample_.offsets[j],
                               sample_.values.begin() + sample_.offsets[j + 1]);
    const population& among = population_of(group);
    if (has_terms(group) || 2 * summary_.non_zeros(j) < among.rows) {
      for (double& value : values) value = std::abs(value);
      const double unit =
          values.empty() ? summary_.mean_non_zero_magnitude(j) : quantile(values, 0.5);
      const float fence = as_float(fitting::largest_count * unit);
      const double idf = 1 + std::log((1 + among.rows) / (1 + summary_.non_zeros(j)));
      return {-fence, fence, 0, inverse(unit), static_cast<float>(idf)};
    }
    values.resize(std::max(values.size(), static_cast<std::size_t>(among.sampled)));
    if (!values.empty()) {
      if (const fences plain(values); plain.spread > 0) return measurement_scale(values, plain);
    }
    // The sample saw one value at most.
    const double range = summary_.maximum(j) - summary_.minimum(j);
    return {.centre = as_float(values.empty() ? summary_.mean(j) : values[0]),
            .factor = inverse(range / fitting::widest_range)};
  }

  // What a source column's attributes are multiplied by, so that its width does not decide how
  // much it counts: a category is worth one number, however many values it has.
  float weight_of(const input::column_group& group, const column_scales& scales) const {
    if (group.kind == AMIL_VECTOR) {
      return static_cast<float>(std::sqrt(std::min(1.0, fitting::widest_column / group.width)));
    }
    if (!has_terms(group)) return 1;
    double mean_square = 0;
    for (std::size_t j = group.first; j < group.first + group.width; ++j) {
      mean_square += summary_.non_zeros(j) * std::pow(scales.logarithm_weights(0, j), 2);
    }
    mean_square /= std::max(population_of(group).rows, 1.0);
    const double numbers =
        group.kind == AMIL_CATEGORY ? 1 : group.width / fitting::terms_per_number;
    const double worth = std::clamp(numbers, 1.0, fitting::widest_column);
    return mean_square > 0 ? static_cast<float>(std::sqrt(worth / mean_square)) : 1;
  }

 private:
  // The vertices that have attributes, over all ranks.
  struct population {
    double rows = 0;
    double sampled = 0;
  };

  static bool has_terms(const input::column_group& group) {
    return group.kind == AMIL_CATEGORY || group.kind == AMIL_TEXT || group.kind == AMIL_TAGS;
  }

  const population& population_of(const input::column_group& group) const {
    const std::size_t all = populations_.size() - 1;
    return populations_[std::min<std::size_t>(group.type.value_or(all), all)];
  }

  // A row for each column, with the non-zero values that it has in a sample of all ranks' rows.
  ops::csr sampled_columns() {
    const input::attribute_table& table = job_.attributes;
    const std::size_t size =
        table.is_sparse() ? quantile_sample_size : dense_quantile_size(table.columns());
    std::vector<std::uint32_t> rows = spread_sample(job_.graph.vertices, size, job_.options.seed);
    std::erase_if(rows, [&](std::uint32_t row) { return table.missing(row); });
    count_populations(rows);

    const auto read_dense = [&](std::size_t first, std::size_t count, ops::row_writer& out) {
      ops::matrix values(1, table.columns());
      for (const std::uint32_t row : std::span(rows).subspan(first, count)) {
        table.read(row, values);
        for (std::uint32_t j = 0; j < table.columns(); ++j) out.add(j, values(0, j));
        out.end_row();
      }
    };
    ops::csr own = table.is_sparse()
                       ? ops::gathered(table.sparse(), rows)
                       : ops::build_by_rows(rows.size(), table.columns(),
                                            ops::rows_per_block(table.columns()), read_dense);
    return ops::transpose(with_other_ranks(job_.graph.ranks(), std::move(own)));
  }

  void count_populations(std::span<const std::uint32_t> sampled) {
    const input::vertex_names& names = job_.graph.names;
    const std::size_t types = names.type_names.size();
    std::vector<double> counts(2 * (types + 1));
    for (std::size_t row = 0; types > 0 && row < job_.attributes.rows(); ++row) {
      counts[2 * names.type_of(row)] += job_.attributes.missing(row) ? 0 : 1;
    }
    for (const std::uint32_t row : sampled) {
      if (types > 0) ++counts[2 * names.type_of(row) + 1];
      ++counts.back();
    }
    job_.graph.ranks().sum(std::span(counts));
    for (std::size_t type = 0; type <= types; ++type) {
      populations_.push_back({counts[2 * type], counts[2 * type + 1]});
    }
    populations_.back().rows = summary_.rows();
  }

  const job& job_;
  const ops::column_summary& summary_;
  std::vector<population> populations_;  // Of each type, and then of all.
  ops::csr sample_;
};

}  // namespace

void fit_column_scales(const job& work, preparation& prepared) {
  const column_judge judge(work);
  const auto columns = static_cast<std::uint32_t>(work.attributes.columns());
  std::vector<input::column_group> groups = work.attributes.groups();
  if (groups.empty()) groups.push_back({"", AMIL_NUMBER, 0, columns});

  column_scales& scales = prepared.columns;
  for (ops::matrix* each : {&scales.lows, &scales.highs, &scales.centres, &scales.factors,
                            &scales.logarithm_weights, &scales.offsets}) {
    *each = ops::matrix::zeros(1, columns);
  }
  ops::parallel_for(groups.size(), [&](std::size_t index) {
    const input::column_group& group = groups[index];
    ops::parallel_blocks(group.width, 32, [&](std::size_t first, std::size_t count) {
      for (std::size_t j = group.first + first; j < group.first + first + count; ++j) {
        const column_scale scale = judge.scale_of(j, group);
        scales.lows(0, j) = scale.low;
        scales.highs(0, j) = scale.high;
        scales.centres(0, j) = scale.centre;
        scales.factors(0, j) = scale.factor;
        scales.logarithm_weights(0, j) = scale.logarithm_weight;
        scales.offsets(0, j) = scale.offset;
      }
    });
    const float weight = groups.size() > 1 ? judge.weight_of(group, scales) : 1;
    for (std::size_t j = group.first; j < group.first + group.width; ++j) {
      (scales.logarithm_weights(0, j) > 0 ? scales.logarithm_weights : scales.factors)(0, j) *=
          weight;
      scales.offsets(0, j) *= weight;
    }
  });

  const ops::column_summary& summary = work.attributes.summary();
  double non_zeros = 0;
  for (std::size_t j = 0; j < columns; ++j) {
    if (scales.factors(0, j) != 0) non_zeros += summary.non_zeros(j);
  }
  prepared.zero_rows_are_missing =
      non_zeros > fitting::non_zeros_beyond_flags * summary.rows() ? 1 : 0;
}

}  // namespace amil::views
