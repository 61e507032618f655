#include "adapters/files/attribute_rows.hpp"

#include <algorithm>
#include <mutex>

#include "ops/sparse/csr.hpp"

namespace amil::files {
namespace {

std::mutex stream_failure_guard;
std::exception_ptr stream_failure;

int read_streamed_rows(void* context, std::uint64_t first, std::uint64_t count, float* out) {
  const auto& rows = *static_cast<const attribute_rows*>(context);
  try {
    rows.streamed.value().read_rows(rows.first_streamed_row + first, count, out);
    return 0;
  } catch (const std::exception&) {
    const std::lock_guard lock(stream_failure_guard);
    stream_failure = std::current_exception();
    return 1;
  }
}

}  // namespace

std::uint64_t attribute_rows::bytes() const {
  const std::uint64_t unpacked = streamed ? streamed->file().held_bytes() : 0;
  return 4 * (values.size() + indices.size()) + 8 * offsets.size() + unpacked;
}

std::uint64_t attribute_rows::likely_non_zeros() const {
  const std::uint64_t step = rows / 256 + 1;
  std::uint64_t found = 0;
  for (std::uint64_t row = 0; row < rows; row += step) {
    visit_row(row, [&](std::uint32_t, float value) { found += value != 0 ? step : 0; });
  }
  return found;
}

void attribute_rows::publish() {
  // The library tells the forms apart by null pointers, which an empty buffer must not be.
  values.reserve(1);
  indices.reserve(1);
  view = {};
  view.size = sizeof view;
  view.rows = rows;
  view.columns = columns;
  view.missing = missing.empty() ? nullptr : missing.data();
  if (streamed) {
    view.read_rows = read_streamed_rows;
    view.context = this;
    return;
  }
  view.values = values.data();
  if (!sparse()) return;
  view.offsets = offsets.data();
  view.indices = indices.data();
  view.entries = indices.size();
}

void attribute_rows::visit_row(std::uint64_t row,
                               const std::function<void(std::uint32_t, float)>& visit) const {
  if (sparse()) {
    for (auto entry = offsets[row]; entry < offsets[row + 1]; ++entry) {
      visit(indices[entry], values[entry]);
    }
    return;
  }
  std::vector<float> read(streamed ? columns : 0);
  if (streamed) streamed->read_rows(first_streamed_row + row, 1, read.data());
  const float* cells = streamed ? read.data() : values.data() + row * columns;
  for (std::uint32_t column = 0; column < columns; ++column) visit(column, cells[column]);
}

std::exception_ptr take_stream_failure() {
  const std::lock_guard lock(stream_failure_guard);
  return std::exchange(stream_failure, nullptr);
}

attribute_rows rows_of_array(const npy_array& array) {
  const input_file& file = array.file();
  attribute_rows own;
  own.columns = array.columns();
  std::tie(own.first_streamed_row, own.rows) = file.own_part(array.rows());
  if (file.on_every_rank()) {
    own.streamed = array;
  } else {
    own.values = array.load_rows<float>(0, own.rows);
    const shares owners(file.ranks(), array.rows());
    deal_rows(file.ranks(), owners, own.columns, own.values);
    own.rows = owners.count();
  }
  return own;
}

attribute_rows rows_of_matrix(const ops::ranks& ranks, sparse_matrix matrix) {
  const shares owners(ranks, matrix.rows);
  arc_list& entries = matrix.entries;
  const ops::delivery to_owners(ranks, entries.size(),
                                [&](std::size_t i) { return owners.owner(entries.sources[i]); });
  entries.sources = to_owners.send(std::move(entries.sources));
  entries.targets = to_owners.send(std::move(entries.targets));
  if (entries.weighted) entries.weights = to_owners.send(std::move(entries.weights));
  entries.weights.resize(entries.size(), 1);

  attribute_rows own;
  own.rows = owners.count();
  own.columns = matrix.columns;
  const std::uint64_t first_row = owners.first();
  if (matrix.dense) {
    own.values.resize(own.rows * own.columns, 0);
    ops::parallel_blocks(entries.size(), light_block, [&](std::size_t first, std::size_t count) {
      for (std::size_t i = first; i < first + count; ++i) {
        own.values[(entries.sources[i] - first_row) * own.columns + entries.targets[i]] =
            entries.weights[i];
      }
    });
    return own;
  }
  const std::size_t size = ops::entries_per_chunk(entries.size());
  const auto read = [&](std::size_t chunk, ops::buffer<ops::valued_entry>& out) {
    out.resize(std::min(size, entries.size() - chunk * size));
    for (std::size_t i = 0, at = chunk * size; i < out.size(); ++i, ++at) {
      out[i] = {static_cast<std::uint32_t>(entries.sources[at] - first_row), entries.targets[at],
                entries.weights[at]};
    }
  };
  ops::csr sorted =
      ops::build_csr(own.rows, own.columns,
                     {entries.size(), ops::ceil_div(entries.size(), size), read}, ops::sorted_sum);
  own.offsets = std::move(sorted.offsets);
  own.indices = std::move(sorted.indices);
  own.values = std::move(sorted.values);
  return own;
}

}  // namespace amil::files
