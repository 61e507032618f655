#include "adapters/files/graph/number_set.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include "adapters/files/collective.hpp"

namespace amil::files {
namespace {

// A communicator can add but has no "or". So each rank joins one slice, and the slices are added.
void join_bits(const ops::ranks& ranks, ops::buffer<std::uint64_t>& words) {
  if (ranks.count() == 1) return;
  const shares slices(ranks, words.size());
  const auto copies =
      ranks.exchange(ops::parcels<std::uint64_t>{words, slices.split(0, words.size())});
  std::ranges::fill(words, 0);
  for (std::size_t i = 0; i < copies.items.size(); ++i) {
    words[slices.first() + i % slices.count()] |= copies.items[i];
  }
  ranks.sum(words);
}

}  // namespace

number_set::number_set(const ops::ranks& ranks, const arc_list& arcs, number_range range)
    : first_(range.first), words_(ops::ceil_div(range.size(), 64), 0) {
  ops::parallel_blocks(arcs.size(), light_block, [&](std::size_t first, std::size_t count) {
    for (const auto* ends : {&arcs.sources, &arcs.targets}) {
      for (const std::uint64_t number : std::span(*ends).subspan(first, count)) {
        const std::atomic_ref word(words_[(number - range.first) / 64]);
        const std::uint64_t bit = std::uint64_t{1} << (number - range.first) % 64;
        if ((word.load(std::memory_order_relaxed) & bit) == 0) word.fetch_or(bit);
      }
    }
  });
  join_bits(ranks, words_);
  for (const std::uint64_t word : words_) before_.push_back(before_.back() + std::popcount(word));
}

void number_set::renumber(std::span<std::uint32_t> members) const {
  ops::parallel_blocks(members.size(), light_block, [&](std::size_t first, std::size_t count) {
    for (std::uint32_t& member : members.subspan(first, count)) {
      const std::uint64_t bit = member - first_;
      member = before_[bit / 64] + std::popcount(words_[bit / 64] & ~(~0UL << bit % 64));
    }
  });
}

void number_set::visit(std::uint64_t first, std::uint64_t count,
                       const std::function<void(std::uint64_t)>& visitor) const {
  std::size_t word = std::ranges::upper_bound(before_, first) - before_.begin() - 1;
  for (std::uint64_t place = before_[word]; place < first + count; ++word) {
    for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1, ++place) {
      if (place >= first && place < first + count) {
        visitor(first_ + 64 * word + std::countr_zero(bits));
      }
    }
  }
}

}  // namespace amil::files
