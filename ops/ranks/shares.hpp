// Lists that lie in order over the ranks. With one rank, nothing is copied.
#pragma once

#include <cstdint>

#include "ops/ranks/ranks.hpp"

namespace amil::ops {

std::uint64_t sum_before(const ranks& team, std::uint64_t value);
std::uint64_t smallest_of(const ranks& team, std::uint64_t value);

// Contiguous, about equal ranges of `total` items, one for each rank.
class shares {
 public:
  shares(const ranks& team, std::uint64_t total)
      : total_(total), ranks_(team.count()), own_(team.own()) {}

  std::uint64_t total() const { return total_; }
  std::uint64_t start(std::size_t rank) const { return total_ * rank / ranks_; }
  std::uint64_t first() const { return start(own_); }
  std::uint64_t count() const { return start(own_ + 1) - start(own_); }
  std::size_t owner(std::uint64_t item) const { return ((item + 1) * ranks_ - 1) / total_; }
  // How many items of [first, first + count) each rank owns.
  rank_counts split(std::uint64_t first, std::uint64_t count) const;

 private:
  std::uint64_t total_;
  std::size_t ranks_;
  std::size_t own_;
};

// Moves rows of `width` items, which lie in order over the ranks, to their owners.
template <class T>
void deal_rows(const ranks& team, const shares& owners, std::size_t width, buffer<T>& items) {
  if (team.count() == 1) return;
  const std::uint64_t rows = items.size() / width;
  rank_counts counts = owners.split(sum_before(team, rows), rows);
  for (std::uint64_t& count : counts) count *= width;
  items = team.exchange(parcels<T>{std::move(items), counts}).items;
}

// Every rank's items, rank after rank.
template <class Items>
auto gather_items(const ranks& team, const Items& own) {
  parcels<typename Items::value_type> copies{{}, rank_counts(team.count(), own.size())};
  for (std::size_t rank = 0; rank < team.count(); ++rank) {
    copies.items.insert(copies.items.end(), own.begin(), own.end());
  }
  return team.exchange(std::move(copies)).items;
}

// The place of each key among the distinct keys of all ranks, in ascending order.
buffer<std::uint32_t> sorted_places(const ranks& team, buffer<std::uint64_t> keys);

}  // namespace amil::ops
