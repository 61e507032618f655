// Compressed sparse rows, and the parallel sort that builds them from loose entries.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "ops/runtime/buffer.hpp"

namespace amil::ops {

// Indices ascend within a row, without repeats.
struct csr {
  std::size_t rows() const { return offsets.size() - 1; }
  std::size_t entries() const { return indices.size(); }
  std::span<const std::uint32_t> row(std::size_t i) const {
    return {indices.data() + offsets[i], indices.data() + offsets[i + 1]};
  }
  float value(std::size_t entry) const { return values.empty() ? 1 : values[entry]; }
  const float* values_or_null() const { return values.empty() ? nullptr : values.data(); }

  std::size_t columns = 0;
  buffer<std::uint64_t> offsets{0};
  buffer<std::uint32_t> indices;
  buffer<float> values;  // Empty means ones.
};

// One task(first, count) for each run of rows with about `grain` rows and entries together.
void parallel_rows(std::span<const std::uint64_t> offsets, std::size_t grain,
                   const std::function<void(std::size_t, std::size_t)>& task);

// Sizes `indices`, and `values` if asked, once offsets[i + 1] holds the length of row i.
void allocate_entries(csr& x, bool with_values);

struct pattern_entry {
  std::uint32_t row;
  std::uint32_t column;
};

struct valued_entry {
  std::uint32_t row;
  std::uint32_t column;
  float value;
};

// Hands out entries in chunks. Any chunk can be asked for twice, and from any thread.
template <class Entry>
struct entry_source {
  std::size_t about = 0;  // How many there are, to size the buckets.
  std::size_t chunks = 0;
  std::function<void(std::size_t chunk, buffer<Entry>& out)> read;
};

// Repeats count once.
csr build_csr(std::size_t rows, std::size_t columns, const entry_source<pattern_entry>& source);

// `merge` makes one value of the entries at one position. Positions that come to zero are dropped.
using merge_entries = float (*)(std::span<valued_entry> repeats);
csr build_csr(std::size_t rows, std::size_t columns, const entry_source<valued_entry>& source,
              merge_entries merge);

// Adds in ascending order, so that the order of the input does not matter.
float sorted_sum(std::span<valued_entry> repeats);

// Collects a block of rows for `build_by_rows`. Zeros are dropped.
class row_writer {
 public:
  // Columns must ascend within a row.
  void add(std::uint32_t column, float value) {
    if (value == 0) return;
    indices_.push_back(column);
    values_.push_back(value);
  }
  void end_row() { ends_.push_back(indices_.size()); }
  // A whole row in any order. Repeats add up.
  void add_unsorted_row(std::span<valued_entry> entries);

 private:
  friend csr build_by_rows(std::size_t, std::size_t, std::size_t,
                           const std::function<void(std::size_t, std::size_t, row_writer&)>&);
  std::vector<std::size_t> ends_;
  std::vector<std::uint32_t> indices_;
  std::vector<float> values_;
};

// write(first, count, out) gives the rows of one block.
csr build_by_rows(std::size_t rows, std::size_t columns, std::size_t block_rows,
                  const std::function<void(std::size_t, std::size_t, row_writer&)>& write);

std::uint64_t hash_row(const csr& x, std::size_t row);

inline std::size_t row_of(std::span<const std::uint64_t> offsets, std::size_t entry) {
  return std::ranges::upper_bound(offsets, entry) - offsets.begin() - 1;
}

// Calls visit(row, entry) for `count` entries from `first` on.
template <class Visit>
void for_entries(std::span<const std::uint64_t> offsets, std::size_t first, std::size_t count,
                 Visit visit) {
  std::size_t row = row_of(offsets, first);
  for (std::size_t entry = first; entry < first + count; ++entry) {
    while (entry >= offsets[row + 1]) ++row;
    visit(static_cast<std::uint32_t>(row), entry);
  }
}

// Entries in a chunk: few enough to stay in cache, while the chunks' counters stay small.
std::size_t entries_per_chunk(std::size_t entries);

csr transpose(const csr& x);

}  // namespace amil::ops
