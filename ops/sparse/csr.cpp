// Entries are dealt into buckets of neighbouring rows, and each bucket is radix-sorted in cache.
// Unlike counting into rows directly, that needs no atomics and misses the cache only in streams.
#include "ops/sparse/csr.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "ops/runtime/hash.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/sparse/short_sort.hpp"

namespace amil::ops {
namespace {

constexpr std::size_t entries_per_bucket = 32768;
constexpr std::size_t most_buckets = 1024;
constexpr unsigned widest_digit = 11;

template <class Entry>
struct buckets {
  unsigned row_bits = 0;  // Bucket b holds the rows whose higher bits are b.
  buffer<Entry> entries;
  std::vector<std::size_t> starts;

  std::size_t count() const { return starts.size() - 1; }
  std::span<Entry> operator[](std::size_t b) {
    return {entries.data() + starts[b], entries.data() + starts[b + 1]};
  }
};

template <class Entry>
buckets<Entry> deal(std::size_t rows, const entry_source<Entry>& source) {
  const std::size_t wanted =
      std::clamp<std::size_t>(source.about / entries_per_bucket, 1, most_buckets);
  const auto bits = static_cast<unsigned>(std::bit_width(rows / wanted));
  const std::size_t count = (rows >> bits) + 1;

  std::vector<std::size_t> cursors(source.chunks * count);
  const auto each_entry = [&](auto visit) {
    parallel_for(source.chunks, [&](std::size_t chunk) {
      buffer<Entry> entries;
      source.read(chunk, entries);
      std::size_t* own = &cursors[chunk * count];
      for (const Entry& entry : entries) visit(own[std::size_t{entry.row} >> bits], entry);
    });
  };
  each_entry([](std::size_t& cursor, const Entry&) { ++cursor; });

  buckets<Entry> dealt{bits, {}, std::vector<std::size_t>(count + 1)};
  for (std::size_t chunk = 0; chunk < source.chunks; ++chunk) {
    for (std::size_t b = 0; b < count; ++b) {
      const std::size_t size = std::exchange(cursors[chunk * count + b], dealt.starts[b]);
      dealt.starts[b] += size;
    }
  }
  std::exclusive_scan(dealt.starts.begin(), dealt.starts.end(), dealt.starts.begin(),
                      std::size_t{0});
  for (std::size_t chunk = 0; chunk < source.chunks; ++chunk) {
    for (std::size_t b = 0; b < count; ++b) cursors[chunk * count + b] += dealt.starts[b];
  }

  dealt.entries.resize(dealt.starts.back());
  each_entry([out = dealt.entries.data()](std::size_t& cursor, const Entry& entry) {
    out[cursor++] = entry;
  });
  return dealt;
}

// A stable sort by the low `bits` of one field. The result ends up in `entries`, by swapping.
template <class Entry>
void radix_sort(std::span<Entry>& entries, std::span<Entry>& spare, std::uint32_t Entry::*field,
                unsigned bits) {
  const auto passes = static_cast<unsigned>(ceil_div(bits, widest_digit));
  for (unsigned pass = 0; pass < passes; ++pass) {
    const auto width = static_cast<unsigned>(ceil_div(bits, passes));
    const auto digit = [=](const Entry& entry) {
      return entry.*field >> pass * width & ((1U << width) - 1);
    };
    std::vector<std::size_t> cursors(std::size_t{1} << width);
    for (const Entry& entry : entries) ++cursors[digit(entry)];
    std::exclusive_scan(cursors.begin(), cursors.end(), cursors.begin(), std::size_t{0});
    for (const Entry& entry : entries) spare[cursors[digit(entry)]++] = entry;
    std::swap(entries, spare);
  }
}

// Sorts and merges a bucket in place, counts its rows' lengths, and returns how many entries stay.
template <class Entry, class Merge>
std::size_t sort_bucket(std::span<Entry> bucket, unsigned row_bits, unsigned column_bits,
                        Merge merge, std::uint64_t* lengths) {
  buffer<Entry> scratch(bucket.size());
  std::span<Entry> sorted = bucket;
  std::span<Entry> spare = scratch;
  // Files are often in order already, by row or by column.
  const auto position = [](const Entry& entry) {
    return std::uint64_t{entry.row} << 32 | entry.column;
  };
  if (!std::ranges::is_sorted(bucket, {}, position)) {
    if (!std::ranges::is_sorted(bucket, {}, &Entry::column)) {
      radix_sort(sorted, spare, &Entry::column, column_bits);
    }
    radix_sort(sorted, spare, &Entry::row, row_bits);
  }

  std::size_t kept = 0;
  for (std::size_t first = 0, end = 0; first < sorted.size(); first = end) {
    Entry entry = sorted[first];
    for (end = first + 1; end < sorted.size(); ++end) {
      if (sorted[end].column != entry.column || sorted[end].row != entry.row) break;
    }
    if constexpr (std::is_same_v<Entry, valued_entry>) {
      entry.value = merge(sorted.subspan(first, end - first));
      if (entry.value == 0) continue;
    }
    bucket[kept++] = entry;
    ++lengths[entry.row];
  }
  return kept;
}

template <class Entry, class Merge>
csr build_from(std::size_t rows, std::size_t columns, const entry_source<Entry>& source,
               Merge merge) {
  constexpr bool valued = std::is_same_v<Entry, valued_entry>;
  buckets<Entry> dealt = deal(rows, source);
  const auto first_row = [&](std::size_t b) { return std::min(rows, b << dealt.row_bits); };

  csr x;
  x.columns = columns;
  x.offsets.resize(rows + 1);
  std::vector<std::size_t> kept(dealt.count());
  parallel_for(dealt.count(), [&](std::size_t b) {
    std::uint64_t* lengths = x.offsets.data() + 1;
    std::fill(lengths + first_row(b), lengths + first_row(b + 1), 0);
    kept[b] = sort_bucket(dealt[b], dealt.row_bits, std::bit_width(columns), merge, lengths);
  });
  allocate_entries(x, valued);
  parallel_for(dealt.count(), [&](std::size_t b) {
    std::size_t at = x.offsets[first_row(b)];
    for (const Entry& entry : dealt[b].first(kept[b])) {
      if constexpr (valued) x.values[at] = entry.value;
      x.indices[at++] = entry.column;
    }
  });
  return x;
}

}  // namespace

void parallel_rows(std::span<const std::uint64_t> offsets, std::size_t grain,
                   const std::function<void(std::size_t, std::size_t)>& task) {
  const std::size_t rows = offsets.size() - 1;
  const auto work_before = [&](std::size_t row) { return offsets[row] - offsets[0] + row; };
  const auto first_row = [&](std::size_t run) {
    const auto before = [&](const std::uint64_t& offset) {
      return work_before(&offset - offsets.data()) < run * grain;
    };
    return std::partition_point(offsets.begin(), offsets.end() - 1, before) - offsets.begin();
  };
  parallel_for(ceil_div(work_before(rows), grain), [&](std::size_t run) {
    const std::size_t first = first_row(run);
    const std::size_t end = first_row(run + 1);
    if (end > first) task(first, end - first);
  });
}

void allocate_entries(csr& x, bool with_values) {
  x.offsets[0] = 0;
  std::partial_sum(x.offsets.begin(), x.offsets.end(), x.offsets.begin());
  x.indices.resize(x.offsets.back());
  x.values.resize(with_values ? x.offsets.back() : 0);
}

csr build_csr(std::size_t rows, std::size_t columns, const entry_source<pattern_entry>& source) {
  return build_from(rows, columns, source, nullptr);
}

csr build_csr(std::size_t rows, std::size_t columns, const entry_source<valued_entry>& source,
              merge_entries merge) {
  return build_from(rows, columns, source, merge);
}

float sorted_sum(std::span<valued_entry> repeats) {
  if (repeats.size() == 1) return repeats[0].value;
  std::ranges::sort(repeats, {}, &valued_entry::value);
  double sum = 0;
  for (const valued_entry& entry : repeats) sum += entry.value;
  return static_cast<float>(sum);
}

void row_writer::add_unsorted_row(std::span<valued_entry> entries) {
  if (!std::ranges::is_sorted(entries, {}, &valued_entry::column)) {
    short_sort(entries, &valued_entry::column);
  }
  for (std::size_t first = 0, end = 0; first < entries.size(); first = end) {
    while (end < entries.size() && entries[end].column == entries[first].column) ++end;
    add(entries[first].column, sorted_sum(entries.subspan(first, end - first)));
  }
  end_row();
}

csr build_by_rows(std::size_t rows, std::size_t columns, std::size_t block_rows,
                  const std::function<void(std::size_t, std::size_t, row_writer&)>& write) {
  csr x;
  x.columns = columns;
  x.offsets.resize(rows + 1);
  std::vector<row_writer> blocks(ceil_div(rows, block_rows));
  parallel_blocks(rows, block_rows, [&](std::size_t first, std::size_t count) {
    row_writer block;
    write(first, count, block);
    std::adjacent_difference(block.ends_.begin(), block.ends_.end(), &x.offsets[first + 1]);
    blocks[first / block_rows] = std::move(block);
  });
  allocate_entries(x, true);
  parallel_for(blocks.size(), [&](std::size_t b) {
    const row_writer block = std::move(blocks[b]);
    std::ranges::copy(block.indices_, x.indices.data() + x.offsets[b * block_rows]);
    std::ranges::copy(block.values_, x.values.data() + x.offsets[b * block_rows]);
  });
  return x;
}

std::uint64_t hash_row(const csr& x, std::size_t row) {
  const std::size_t length = x.row(row).size();
  const std::uint64_t pattern = hash_bytes(x.row(row).data(), x.row(row).size_bytes());
  if (x.values.empty() || length == 0) return pattern;
  return pattern + 3 * hash_bytes(&x.values[x.offsets[row]], length * sizeof(float));
}

std::size_t entries_per_chunk(std::size_t entries) {
  return std::max<std::size_t>(32768, ceil_div(entries, 2048));
}

csr transpose(const csr& x) {
  const std::size_t size = entries_per_chunk(x.entries());
  const auto read = [&](std::size_t chunk, buffer<valued_entry>& out) {
    const std::size_t first = chunk * size;
    out.resize(std::min(size, x.entries() - first));
    for_entries(x.offsets, first, out.size(), [&](std::uint32_t row, std::size_t entry) {
      out[entry - first] = {x.indices[entry], row, x.value(entry)};
    });
  };
  return build_csr(x.columns, x.rows(), {x.entries(), ceil_div(x.entries(), size), read},
                   sorted_sum);
}

}  // namespace amil::ops
