#include "plugin/training/components.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "ops/parallel.hpp"
#include "ops/rows.hpp"

namespace amil::training {
namespace {

// A column that is mostly zero counts something, such as a word, and gets TF-IDF. Any other is a
// measurement, and is standardised. Either way its unit drops out.
void weigh_columns(const ops::column_summary& summary, preparation& prepared) {
  const auto inverse = [](double scale) {
    return scale > std::numeric_limits<float>::min() ? static_cast<float>(1 / scale) : 0;
  };
  for (std::size_t j = 0; j < prepared.column_factors.columns(); ++j) {
    if (2 * summary.non_zeros(j) < summary.rows()) {
      prepared.column_factors(0, j) = inverse(summary.mean_non_zero_magnitude(j));
      prepared.column_rarities(0, j) =
          static_cast<float>(1 + std::log((1 + summary.rows()) / (1 + summary.non_zeros(j))));
    } else {
      prepared.column_centres(0, j) = static_cast<float>(summary.mean(j));
      prepared.column_factors(0, j) = inverse(summary.deviation(j));
    }
  }
}

// Gives rows of weighted attributes at unit length, and zeros for a vertex without attributes.
class row_weigher {
 public:
  row_weigher(const attribute_table& table, const preparation& prepared)
      : table_(table),
        centres_(prepared.column_centres.row(0)),
        factors_(prepared.column_factors.row(0)),
        rarities_(prepared.column_rarities.row(0)) {
    for (std::uint32_t j = 0; j < table.columns(); ++j) {
      if (factors_[j] != 0) (rarities_[j] > 0 ? counts_ : measurements_).push_back(j);
    }
  }

  // In place, for a block that was read from row `first`.
  void weigh(std::size_t first, ops::view block) const {
    ops::standardise(block, centres_, factors_, block);
    for (std::size_t i = 0; i < block.rows; ++i) {
      for (const std::uint32_t j : counts_) block(i, j) = tf_idf(block(i, j), j);
      if (table_.missing(first + i)) std::fill_n(block.row(i), block.columns, 0);
    }
    ops::normalise_rows(block);
  }

  ops::csr sparse() const {
    const ops::csr& x = table_.sparse();
    const std::size_t row_length = x.entries() / std::max<std::size_t>(x.rows(), 1);
    ops::csr weighted =
        ops::build_by_rows(x.rows(), x.columns, ops::rows_per_block(row_length),
                           [&](std::size_t first, std::size_t count, ops::row_writer& out) {
                             for (std::size_t row = first; row < first + count; ++row) {
                               if (!table_.missing(row)) write_row(x, row, out);
                               out.end_row();
                             }
                           });
    ops::normalise_rows(weighted);
    return weighted;
  }

 private:
  // The logarithm keeps one large count from taking over its row.
  float tf_idf(float count, std::size_t j) const {
    const float size = std::abs(count);
    return rarities_[j] *
           (size == 0 || size == 1 ? count : std::copysign(std::log2(1 + size), count));
  }

  float weighted(float value, std::size_t j) const {
    const float scaled = (value - centres_[j]) * factors_[j];
    return rarities_[j] > 0 ? tf_idf(scaled, j) : scaled;
  }

  // A measurement of zero is away from its column's centre, and so needs an entry.
  void write_row(const ops::csr& x, std::size_t row, ops::row_writer& out) const {
    auto zero = measurements_.begin();
    for (std::size_t e = x.offsets[row]; e < x.offsets[row + 1]; ++e) {
      const std::uint32_t j = x.indices[e];
      for (; zero != measurements_.end() && *zero <= j; ++zero) {
        if (*zero < j) out.add(*zero, weighted(0, *zero));
      }
      out.add(j, weighted(x.values[e], j));
    }
    for (; zero != measurements_.end(); ++zero) out.add(*zero, weighted(0, *zero));
  }

  const attribute_table& table_;
  const float* centres_;
  const float* factors_;
  const float* rarities_;
  std::vector<std::uint32_t> counts_;
  std::vector<std::uint32_t> measurements_;
};

// A vertex that says nothing must not look like the opposite of the average vertex.
void project(const preparation& prepared, const ops::any_rows& weighted, ops::view p) {
  prepared.components.apply(weighted, p);
  for (std::size_t i = 0; i < p.rows; ++i) {
    if (weighted.is_zero_row(i)) std::fill_n(p.row(i), p.columns, 0);
  }
  ops::normalise_rows(p);
}

void project_dense(const job& work, const row_weigher& weigher, const preparation& prepared,
                   ops::view p) {
  work.attributes.read_all([&](std::size_t first, ops::view block) {
    work.poll();
    weigher.weigh(first, block);
    project(prepared, block, p.row_range(first, block.rows));
  });
}

// Enough rows for a covariance, within 128 MB.
ops::matrix dense_sample(const job& work, const row_weigher& weigher) {
  const std::size_t columns = work.attributes.columns();
  const auto rows =
      statistics_sample(work, std::clamp<std::size_t>((32 << 20) / columns, 1024, 32768));
  ops::matrix sample(rows.size(), columns);
  ops::parallel_blocks(rows.size(), ops::rows_per_block(columns),
                       [&](std::size_t first, std::size_t count) {
                         for (std::size_t i = first, end = first; i < first + count; i = end) {
                           while (end < first + count && rows[end] - rows[i] == end - i) ++end;
                           work.attributes.read(rows[i], sample.row_range(i, end - i));
                           weigher.weigh(rows[i], sample.row_range(i, end - i));
                         }
                       });
  return sample;
}

}  // namespace

void fit_components(const job& work, preparation& prepared, ops::view p) {
  weigh_columns(work.attributes.summary(), prepared);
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

std::vector<std::uint32_t> statistics_sample(const job& work, std::size_t size) {
  const ops::partition& vertices = work.graph.vertices;
  const ops::random_stream random(work.options.seed, "statistics");
  const std::size_t strata = std::min(size, vertices.total());
  std::vector<std::uint32_t> rows;
  for (std::size_t i = 0; i < strata; ++i) {
    const std::size_t first = i * vertices.total() / strata;
    const std::size_t vertex = first + random.below((i + 1) * vertices.total() / strata - first, i);
    if (vertices.owns(vertex))
      rows.push_back(static_cast<std::uint32_t>(vertex - vertices.first()));
  }
  return rows;
}

}  // namespace amil::training
