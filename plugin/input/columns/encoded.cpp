#include "plugin/input/columns/encoded.hpp"

#include <algorithm>
#include <cmath>

#include "ops/runtime/parallel.hpp"

amil_attributes amil_encoded::view() const {
  amil_attributes out{};
  out.size = sizeof out;
  out.rows = rows;
  out.columns = schema->width();
  out.missing = missing.empty() ? nullptr : missing.data();
  out.values = sparse ? sparse->values.data() : borrowed != nullptr ? borrowed : dense.data();
  if (!sparse) return out;
  out.offsets = sparse->offsets.data();
  out.indices = sparse->indices.data();
  out.entries = sparse->entries();
  return out;
}

namespace amil::input {
namespace {

// Walks a block of vertices column by column, so that each column is read where it is contiguous.
class block_walker {
 public:
  block_walker(std::size_t first, std::size_t count) : first_(first), count_(count) {}

  // Calls present(vertex) for each cell that is, and set(vertex, attribute, value) for each number
  // and each distinct term. A vertex meets its attributes in ascending order.
  template <class Present, class Set>
  void walk(std::span<const column_cells> columns, Present present, Set set) {
    for (const column_cells& column : columns) {
      const std::size_t begin = first_row_from(column, first_);
      const std::size_t end = first_row_from(column, first_ + count_);
      if (begin == end) continue;
      column.terms != nullptr ? walk_terms(column, begin, end, present, set)
                              : walk_numbers(column, begin, end, present, set);
    }
  }

 private:
  static std::size_t first_row_from(const column_cells& column, std::size_t vertex) {
    if (column.vertices == nullptr) return std::min(vertex, column.table->rows());
    return std::ranges::lower_bound(*column.vertices, vertex) - column.vertices->begin();
  }

  static std::size_t vertex_of(const column_cells& column, std::size_t row) {
    return column.vertices != nullptr ? (*column.vertices)[row] : row;
  }

  template <class Present, class Set>
  void walk_terms(const column_cells& column, std::size_t begin, std::size_t end, Present present,
                  Set set) {
    const std::size_t first = column.code->first;
    for (std::size_t row = begin; row < end; ++row) {
      const std::size_t vertex = vertex_of(column, row);
      if (column.terms->present(row)) present(vertex);
      const auto terms = column.terms->terms(row);
      for (std::size_t at = 0, next = 0; at < terms.size(); at = next) {
        while (++next < terms.size() && terms[next] == terms[at]) continue;
        set(vertex, first + terms[at], static_cast<float>(next - at));
      }
    }
  }

  template <class Present, class Set>
  void walk_numbers(const column_cells& column, std::size_t begin, std::size_t end, Present present,
                    Set set) {
    const column_code& code = *column.code;
    const std::size_t width = code.width();
    values_.resize((end - begin) * width);
    column.numbers->read(begin, end - begin, values_.data());
    for (std::size_t row = begin; row < end; ++row) {
      const std::size_t vertex = vertex_of(column, row);
      const double* values = values_.data() + (row - begin) * width;
      if (std::isnan(values[0])) {
        values = code.fills.data();
      } else {
        present(vertex);
      }
      for (std::size_t j = 0; j < width; ++j) {
        set(vertex, code.first + j, static_cast<float>(values[j] - code.offset(j)));
      }
    }
  }

  std::size_t first_;
  std::size_t count_;
  ops::buffer<double> values_;
};

void fill_dense(std::span<const column_cells> columns, amil_encoded& out) {
  const std::size_t width = out.schema->width();
  out.dense.resize(out.rows * width);
  const std::size_t block = std::max<std::size_t>(64, ops::rows_per_block(width));
  ops::parallel_blocks(out.rows, block, [&](std::size_t first, std::size_t count) {
    float* values = out.dense.data();
    std::fill_n(values + first * width, count * width, 0);
    block_walker(first, count)
        .walk(
            columns, [missing = out.missing.data()](std::size_t vertex) { missing[vertex] = 0; },
            [=](std::size_t vertex, std::size_t j, float x) { values[vertex * width + j] = x; });
  });
}

void fill_sparse(std::span<const column_cells> columns, amil_encoded& out) {
  constexpr std::size_t block = 512;
  ops::csr& x = out.sparse.emplace();
  x.columns = out.schema->width();
  x.offsets.resize(out.rows + 1);
  std::uint8_t* missing = out.missing.data();
  ops::parallel_blocks(out.rows, block, [&](std::size_t first, std::size_t count) {
    std::uint64_t* lengths = x.offsets.data() + 1;
    std::fill_n(lengths + first, count, 0);
    block_walker(first, count)
        .walk(
            columns, [=](std::size_t vertex) { missing[vertex] = 0; },
            [=](std::size_t vertex, std::size_t, float value) { lengths[vertex] += value != 0; });
    for (std::size_t row = first; row < first + count; ++row) lengths[row] *= 1 - missing[row];
  });
  ops::allocate_entries(x, true);
  ops::parallel_blocks(out.rows, block, [&](std::size_t first, std::size_t count) {
    std::vector<std::uint64_t> ends(x.offsets.data() + first, x.offsets.data() + first + count);
    const auto set = [=, next = ends.data(), indices = x.indices.data(), values = x.values.data()](
                         std::size_t vertex, std::size_t j, float value) {
      if (value == 0 || missing[vertex] != 0) return;
      const std::uint64_t entry = next[vertex - first]++;
      indices[entry] = j;
      values[entry] = value;
    };
    block_walker(first, count)
        .walk(
            columns, [](std::size_t) {}, set);
  });
}

bool borrow(const column_cells& only, amil_encoded& out) {
  if (only.numbers == nullptr || only.vertices != nullptr || only.table->rows() != out.rows ||
      !only.code->offsets.empty() || only.code->width() != out.schema->width()) {
    return false;
  }
  out.borrowed = only.numbers->as_matrix();
  if (out.borrowed == nullptr) return false;
  const bool all_present = only.numbers->present() == only.table->total_rows();
  for (std::size_t row = 0; row < out.rows; ++row) {
    out.missing[row] = !all_present && !only.numbers->present(row);
  }
  return true;
}

}  // namespace

void fill_attributes(std::span<const column_cells> columns, std::uint64_t total_vertices,
                     amil_encoded& out) {
  out.missing.assign(out.rows, 1);
  double entries = 0;
  for (const column_cells& column : columns) {
    entries += column.terms != nullptr ? column.terms->occurrences() : column.numbers->non_zeros();
  }
  if (columns.size() != 1 || !borrow(columns[0], out)) {
    const double cells = static_cast<double>(total_vertices) * out.schema->width();
    entries < dense_share* cells ? fill_sparse(columns, out) : fill_dense(columns, out);
  }
  if (std::ranges::count(out.missing, 1) == 0) out.missing = {};
}

}  // namespace amil::input
