#include "adapters/files/attribute_rows.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>
#include <numeric>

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

std::uint64_t place_of(const arc_list& entries, std::size_t i) {
  return std::uint64_t{entries.sources[i]} << 32 | entries.targets[i];
}

// Files are mostly written in order already.
bool in_row_order(const arc_list& entries) {
  std::atomic<bool> ordered = true;
  ops::parallel_blocks(entries.size(), light_block, [&](std::size_t first, std::size_t count) {
    bool ascends = true;
    for (std::size_t i = std::max<std::size_t>(first, 1); i < first + count; ++i) {
      ascends &= place_of(entries, i - 1) < place_of(entries, i);
    }
    if (!ascends) ordered = false;
  });
  return ordered;
}

// By value too, so that repeats add up in an order that no split of the file changes.
void sort_entries(arc_list& entries) {
  ops::buffer<std::pair<std::uint64_t, float>> sorted(entries.size());
  ops::parallel_blocks(sorted.size(), light_block, [&](std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) {
      sorted[i] = {place_of(entries, i), entries.weights[i]};
    }
  });
  // Values compare by their bits, since NaN has no place in an order.
  tbb::parallel_sort(sorted.begin(), sorted.end(), [](const auto& left, const auto& right) {
    return std::pair(left.first, std::bit_cast<std::uint32_t>(left.second)) <
           std::pair(right.first, std::bit_cast<std::uint32_t>(right.second));
  });
  ops::parallel_blocks(sorted.size(), light_block, [&](std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) {
      entries.sources[i] = sorted[i].first >> 32;
      entries.targets[i] = static_cast<std::uint32_t>(sorted[i].first);
      entries.weights[i] = sorted[i].second;
    }
  });
}

}  // namespace

std::uint64_t attribute_rows::bytes() const {
  const std::uint64_t unpacked = streamed ? streamed->file().held_bytes() : 0;
  return 4 * (values.size() + indices.size()) + 8 * offsets.size() + missing.size() + unpacked;
}

void attribute_rows::deal_out(const ops::ranks& ranks, const shares& owners) {
  missing.resize(rows, 0);
  if (sparse() && ranks.count() > 1) {
    ops::rank_counts entries = owners.split(sum_before(ranks, rows), rows);
    std::uint64_t row = 0;
    for (std::uint64_t& count : entries) {
      const std::uint64_t first = std::exchange(row, row + count);
      count = offsets[row] - offsets[first];
    }
    values = ranks.exchange(ops::parcels<float>{std::move(values), entries}).items;
    indices = ranks.exchange(ops::parcels<std::uint32_t>{std::move(indices), entries}).items;
    ops::buffer<std::uint64_t> lengths(rows);
    for (row = 0; row < rows; ++row) lengths[row] = offsets[row + 1] - offsets[row];
    deal_rows(ranks, owners, 1, lengths);
    offsets.resize(1);
    std::inclusive_scan(lengths.begin(), lengths.end(), std::back_inserter(offsets));
  }
  rows = owners.count();
  if (sparse()) {
    offsets.resize(rows + 1, values.size());
  } else {
    deal_rows(ranks, owners, columns, values);
    values.resize(rows * columns, 0);
  }
  deal_rows(ranks, owners, 1, missing);
  missing.resize(rows, 1);
  if (!ranks.any(std::ranges::count(missing, 1) != 0)) missing.clear();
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
    own.deal_out(file.ranks(), shares(file.ranks(), array.rows()));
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
  if (!in_row_order(entries)) sort_entries(entries);
  own.offsets.resize(own.rows + 1);
  ops::parallel_blocks(own.rows + 1, 1024, [&](std::size_t first, std::size_t count) {
    auto next = std::ranges::lower_bound(entries.sources, first_row + first);
    for (std::size_t row = first; row < first + count; ++row) {
      own.offsets[row] = next - entries.sources.begin();
      while (next != entries.sources.end() && *next == first_row + row) ++next;
    }
  });
  own.indices = std::move(entries.targets);
  own.values = std::move(entries.weights);
  return own;
}

}  // namespace amil::files
