#include "plugin/input/attribute_table.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "ops/dense/rows.hpp"
#include "ops/runtime/hash.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/sparse/sparse.hpp"
#include "plugin/failure.hpp"
#include "plugin/input/columns/encoded.hpp"
#include "plugin/input/input_checks.hpp"

namespace amil::input {

attribute_table::attribute_table(const amil_attributes* given, const ops::partition& vertices)
    : vertices_(vertices) {
  if (given == nullptr) return;
  given_ = *given;
  check_form();
  survey();
}

attribute_table::attribute_table(std::shared_ptr<const amil_encoded> tables,
                                 const ops::partition& vertices)
    : given_(tables->view()),
      groups_(tables->groups),
      vertices_(vertices),
      encoded_(std::move(tables)) {
  check_form();
  if (encoded_->sparse) sparse_ = {encoded_, &*encoded_->sparse};
  survey();
}

std::shared_ptr<const schema> attribute_table::schema() const {
  return encoded_ ? encoded_->schema : nullptr;
}

std::string attribute_table::name_of(std::size_t column) const {
  if (!encoded_) return fmt::format("attribute {}", column);
  const column_code& code = encoded_->schema->column_of(column);
  const std::size_t element = column - code.first;
  if (code.kind == AMIL_TEXT) return code.terms[element];
  if (has_terms(code.kind)) return code.name + '=' + code.terms[element];
  return code.kind == AMIL_VECTOR ? fmt::format("{}[{}]", code.name, element) : code.name;
}

bool attribute_table::is_number(std::size_t column) const {
  return !encoded_ || !has_terms(encoded_->schema->column_of(column).kind);
}

void attribute_table::survey() {
  if (columns() == 0) return;
  const ops::ranks& team = vertices_.ranks();
  if (team.any(given_.offsets != nullptr)) {
    if (!sparse_) sparse_ = std::make_shared<ops::csr>(given_.offsets ? copy_sparse() : compress());
    is_sparse_ = mostly_zero(team.total(static_cast<double>(sparse_->entries())));
    summarise();
    return;
  }
  summarise();
  if (mostly_zero(summary_.total_non_zeros())) {
    sparse_ = std::make_shared<ops::csr>(compress());
    is_sparse_ = true;
    summarise();  // Again, to get the very bits that sparse storage would have given.
  }
}

bool attribute_table::mostly_zero(double non_zeros) const {
  return non_zeros < dense_share * static_cast<double>(vertices_.total() * columns());
}

void attribute_table::check_form() const {
  if (given_.rows != rows()) {
    throw failure(AMIL_INVALID_INPUT, "The attributes have {} rows, but the graph has {} vertices.",
                  given_.rows, rows());
  }
  if (columns() > AMIL_MAX_COLUMNS) {
    throw failure(AMIL_INVALID_INPUT, "The attributes have {} columns, and the limit is {}.",
                  columns(), AMIL_MAX_COLUMNS);
  }
  if (given_.offsets != nullptr) {
    check_offsets({given_.offsets, rows() + 1}, given_.entries, "attributes", vertices_.first());
    if (given_.entries > 0 && (columns() == 0 || !given_.indices || !given_.values)) {
      throw failure(AMIL_INVALID_INPUT,
                    "Sparse attributes need `columns`, `indices` and `values`.");
    }
  } else if (rows() * columns() > 0 && (given_.indices || !given_.values == !given_.read_rows)) {
    throw failure(AMIL_INVALID_INPUT,
                  "Attributes without `offsets` need either `values` or `read_rows`, and no "
                  "`indices`.");
  }
}

void attribute_table::check_value(std::size_t row, std::size_t column, float value) const {
  if (std::isfinite(value)) return;
  throw failure(AMIL_INVALID_INPUT, "Attribute {} of vertex {} is {}. Attributes must be finite.",
                column, vertices_.first() + row, std::isnan(value) ? "NaN" : "infinite");
}

void attribute_table::read(std::size_t first, ops::view out) const {
  if (sparse_) return ops::copy_rows(ops::sparse_rows{&*sparse_, nullptr, first, out.rows}, out);
  if (given_.values != nullptr) {
    ops::copy({given_.values + first * columns(), out.rows, columns()}, out);
  } else {
    ops::buffer<float> packed(out.stride == columns() ? 0 : out.rows * columns());
    if (given_.read_rows(given_.context, first, out.rows,
                         packed.empty() ? out.data : packed.data()) != 0) {
      throw failure(AMIL_CALLBACK_FAILED, "Reading the attributes from vertex {} on failed.",
                    vertices_.first() + first);
    }
    if (!packed.empty()) ops::copy({packed.data(), out.rows, columns()}, out);
  }
  for (std::size_t i = 0; i < out.rows; ++i) {
    if (missing(first + i)) std::fill_n(out.row(i), columns(), 0);
  }
}

ops::csr attribute_table::copy_sparse() const {
  const auto entries_of = [&](std::size_t row, std::vector<ops::valued_entry>& out) {
    if (missing(row)) return;
    for (auto e = given_.offsets[row]; e < given_.offsets[row + 1]; ++e) {
      const std::uint32_t column = given_.indices[e];
      if (column >= columns()) {
        throw failure(AMIL_INVALID_INPUT, "Vertex {} has attribute {}, but there are {} columns.",
                      vertices_.first() + row, column, columns());
      }
      check_value(row, column, given_.values[e]);
      out.push_back({0, column, given_.values[e]});
    }
  };
  const std::size_t row_length = given_.entries / std::max<std::size_t>(rows(), 1);
  return ops::build_by_rows(rows(), columns(), ops::rows_per_block(row_length),
                            [&](std::size_t first, std::size_t count, ops::row_writer& out) {
                              std::vector<ops::valued_entry> entries;
                              for (std::size_t row = first; row < first + count; ++row) {
                                entries.clear();
                                entries_of(row, entries);
                                out.add_unsorted_row(entries);
                              }
                            });
}

ops::csr attribute_table::compress() const {
  return ops::build_by_rows(rows(), columns(), ops::rows_per_block(columns()),
                            [&](std::size_t first, std::size_t count, ops::row_writer& out) {
                              ops::matrix block(count, columns());
                              read(first, block);
                              for (std::size_t i = 0; i < count; ++i) {
                                for (std::uint32_t j = 0; j < columns(); ++j) {
                                  out.add(j, block(i, j));
                                }
                                out.end_row();
                              }
                            });
}

std::uint64_t attribute_table::summarise_dense(std::size_t first, std::size_t count,
                                               ops::column_summary& summary) const {
  std::uint64_t fingerprint = 0;
  ops::matrix block;
  for (std::size_t row = first; row < first + count; row += block.rows()) {
    block.reshape(std::min(ops::rows_per_block(columns()), first + count - row), columns());
    read(row, block);
    if (!ops::all_finite(block)) {
      for (std::size_t i = 0; i < block.rows(); ++i) {
        for (std::size_t j = 0; j < columns(); ++j) check_value(row + i, j, block(i, j));
      }
    }
    // Runs of rows that are present, short enough to stay in the L1 cache.
    for (std::size_t i = 0, end = 0; i < block.rows(); i = std::max(end, i + 1)) {
      for (end = i; end < std::min(block.rows(), i + 32) && !missing(row + end); ++end) {
        fingerprint += ops::hash_bytes(block.row(end), columns() * sizeof(float)) *
                       ops::row_salt(vertices_.first() + row + end);
      }
      summary.add(block.row_range(i, end - i));
    }
  }
  return fingerprint;
}

std::uint64_t attribute_table::summarise_sparse(std::size_t first, std::size_t count,
                                                ops::column_summary& summary) const {
  std::uint64_t fingerprint = 0;
  for (std::size_t row = first; row < first + count; ++row) {
    if (missing(row)) continue;
    const auto indices = sparse_->row(row);
    const float* values = sparse_->values.data() + sparse_->offsets[row];
    for (std::size_t e = 0; e < indices.size(); ++e) check_value(row, indices[e], values[e]);
    summary.add(indices, values);
    fingerprint += ops::hash_row(*sparse_, row) * ops::row_salt(vertices_.first() + row);
  }
  return fingerprint;
}

void attribute_table::summarise() {
  // Each part has accumulators for every column, so a wide table gets few parts.
  const std::size_t values = is_sparse_ ? sparse_->entries() : rows() * columns();
  const std::size_t wanted = std::clamp<std::size_t>(values / (64 * columns() + 65536), 1, 256);
  const std::size_t size = std::max<std::size_t>(1, ops::ceil_div(rows(), wanted));
  std::vector parts(wanted, ops::column_summary(columns()));
  std::atomic<std::uint64_t> fingerprint = 0;
  ops::parallel_blocks(rows(), size, [&](std::size_t first, std::size_t count) {
    ops::column_summary& part = parts[first / size];
    fingerprint +=
        is_sparse_ ? summarise_sparse(first, count, part) : summarise_dense(first, count, part);
  });
  summary_ = std::move(parts[0]);
  for (std::size_t i = 1; i < parts.size(); ++i) summary_.add(parts[i]);
  summary_.add_other_ranks(vertices_.ranks());
  fingerprint_ = vertices_.ranks().total(fingerprint.load()) + columns();
}

}  // namespace amil::input
