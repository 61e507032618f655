// What the readers need of threads and ranks beyond ops/. With one rank, nothing is copied.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/files/text_list.hpp"
#include "ops/ranks/delivery.hpp"
#include "ops/ranks/ranks.hpp"
#include "ops/runtime/buffer.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::files {

// Items in a task that does a few nanoseconds of work on each.
constexpr std::size_t light_block = 1 << 15;

// Runs `work`, which makes no collective call. An `error` on any rank is thrown on all.
void together(const ops::ranks& ranks, const std::function<void()>& work);

// A parallel loop on each rank, which throws the error that a serial loop would meet first.
void for_each_piece(const ops::ranks& ranks, std::size_t count,
                    const std::function<void(std::size_t)>& task);

std::string broadcast(const ops::ranks& ranks, std::string from_rank_zero);
// Every rank's texts, rank after rank.
std::vector<std::string> gather_texts(const ops::ranks& ranks, std::vector<std::string> own);
std::uint64_t sum_before(const ops::ranks& ranks, std::uint64_t value);
std::uint64_t smallest_of(const ops::ranks& ranks, std::uint64_t value);

// Contiguous, about equal ranges of `total` items, one for each rank.
class shares {
 public:
  shares(const ops::ranks& ranks, std::uint64_t total)
      : total_(total), ranks_(ranks.count()), own_(ranks.own()) {}

  std::uint64_t total() const { return total_; }
  std::uint64_t start(std::size_t rank) const { return total_ * rank / ranks_; }
  std::uint64_t first() const { return start(own_); }
  std::uint64_t count() const { return start(own_ + 1) - start(own_); }
  std::size_t owner(std::uint64_t item) const { return ((item + 1) * ranks_ - 1) / total_; }
  // How many items of [first, first + count) each rank owns.
  ops::rank_counts split(std::uint64_t first, std::uint64_t count) const;

 private:
  std::uint64_t total_;
  std::size_t ranks_;
  std::size_t own_;
};

// Moves rows of `width` items, which lie in order over the ranks, to their owners.
template <class T>
void deal_rows(const ops::ranks& ranks, const shares& owners, std::size_t width,
               ops::buffer<T>& items) {
  if (ranks.count() == 1) return;
  const std::uint64_t rows = items.size() / width;
  ops::rank_counts counts = owners.split(sum_before(ranks, rows), rows);
  for (std::uint64_t& count : counts) count *= width;
  items = ranks.exchange(ops::parcels<T>{std::move(items), counts}).items;
}

text_list send_texts(const ops::delivery& route, text_list texts);

// The place of each key among the distinct keys of all ranks, in ascending order.
ops::buffer<std::uint32_t> sorted_places(const ops::ranks& ranks, ops::buffer<std::uint64_t> keys);

// text(0), ..., text(count - 1), copied in parallel.
text_list make_texts(std::size_t count, const std::function<std::string_view(std::size_t)>& text);
text_list join_texts(std::span<const text_list> parts);

// This rank's share of a list in which texts[i] has the place places[i]. Other places are empty.
text_list place_texts(const ops::ranks& ranks, const shares& owners, text_list texts,
                      ops::buffer<std::uint32_t> places);
// The same for texts that lie in order over the ranks.
text_list deal_texts(const ops::ranks& ranks, const shares& owners, text_list texts);

}  // namespace amil::files
