// The distinct texts among many, hash-partitioned over the ranks and, within a rank, over shards.
// A thread sorts its batch by shard, so it takes each lock once and can prefetch. Codes depend on
// timing; the first position and the count of each text do not.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "ops/ranks/delivery.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/text/text_list.hpp"

namespace amil::ops {

class text_index {
 public:
  struct entry {
    std::uint64_t first;  // the smallest position at which it was added
    std::uint64_t count;
    std::uint32_t number;  // on this rank
    std::uint32_t size;

    std::string_view text() const { return {reinterpret_cast<const char*>(this + 1), size}; }
  };

  // Counts stop at `count_limit`. Entries that are no longer written stay in every core's cache.
  explicit text_index(const ops::ranks& ranks, std::uint64_t count_limit = ~std::uint64_t{0});
  ~text_index();

  // Each text's code. Every rank calls these. With one rank, several threads may at once.
  buffer<std::uint32_t> add(const text_list& texts, std::uint64_t first_position);
  buffer<std::uint32_t> add(const text_list& texts, buffer<std::uint64_t> positions);
  std::uint64_t total_size() const { return ranks_.total<std::uint64_t>(size_); }
  // For each code, `values[entry.number]` of the rank that holds its entry.
  template <class T>
  buffer<T> look_up(buffer<std::uint32_t> codes, const buffer<T>& values) const {
    const auto count = static_cast<std::uint32_t>(ranks_.count());
    const delivery to_holders(ranks_, codes.size(), [&](auto i) { return codes[i] % count; });
    codes = to_holders.send(std::move(codes));
    buffer<T> found(codes.size());
    parallel_blocks(codes.size(), light_block, [&](std::size_t first, std::size_t length) {
      for (std::size_t i = first; i < first + length; ++i) found[i] = values[codes[i] / count];
    });
    return to_holders.answer(std::move(found));
  }

  // This rank's, by number.
  std::vector<const entry*> entries() const;

 private:
  struct shard;

  void insert(const text_list& texts, std::size_t first, std::span<const std::uint64_t> positions,
              std::uint32_t* codes);

  ops::ranks ranks_;
  std::uint64_t count_limit_;
  std::vector<shard> shards_;
  std::atomic<std::uint64_t> size_ = 0;
};

}  // namespace amil::ops
