// Which rank owns which vertices: consecutive ranges of global ids, in rank order.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "ops/ranks/ranks.hpp"

namespace amil::ops {

class partition {
 public:
  partition(const ops::ranks& team, std::size_t local)
      : ranks_(team), firsts_(team.all_gather(local)) {
    firsts_.push_back(0);
    std::exclusive_scan(firsts_.begin(), firsts_.end(), firsts_.begin(), std::uint64_t{0});
  }

  const ops::ranks& ranks() const { return ranks_; }
  std::size_t total() const { return firsts_.back(); }
  std::size_t first_of(std::size_t rank) const { return firsts_[rank]; }
  std::size_t count_of(std::size_t rank) const { return firsts_[rank + 1] - firsts_[rank]; }
  std::size_t first() const { return first_of(ranks_.own()); }
  std::size_t local() const { return count_of(ranks_.own()); }

  bool owns(std::size_t vertex) const { return vertex - first() < local(); }
  std::size_t owner(std::size_t vertex) const {
    // Free of branches, since the owners of an edge list's vertices cannot be predicted.
    std::size_t rank = 0;
    for (std::size_t left = ranks_.count(); left > 1; left -= left / 2) {
      rank += firsts_[rank + left / 2] <= vertex ? left / 2 : 0;
    }
    return rank;
  }

  // Completes a table with a row for every vertex, of which each rank has filled in its own.
  void share_rows(void* table, std::size_t row_bytes) const {
    auto* rows = static_cast<std::byte*>(table);
    const std::size_t count = ranks_.count();
    for (std::size_t shift = 1; shift < count; ++shift) {
      const std::size_t from = (ranks_.own() + shift) % count;
      rank_counts sent(count);
      rank_counts received(count);
      sent[(ranks_.own() + count - shift) % count] = local();
      received[from] = count_of(from);
      ranks_.exchange(rows + first() * row_bytes, sent, rows + first_of(from) * row_bytes, received,
                      row_bytes);
    }
  }

 private:
  ops::ranks ranks_;
  rank_counts firsts_;
};

}  // namespace amil::ops
