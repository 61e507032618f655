#include "plugin/input/ids/number_set.hpp"

#include <atomic>

#include "ops/ranks/shares.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::input {
namespace {

// A communicator can add but has no "or". So each rank joins one slice, and the slices are added.
void join_bits(const ops::ranks& ranks, ops::buffer<std::uint64_t>& words) {
  if (ranks.count() == 1) return;
  const ops::shares slices(ranks, words.size());
  const auto copies =
      ranks.exchange(ops::parcels<std::uint64_t>{words, slices.split(0, words.size())});
  std::ranges::fill(words, 0);
  for (std::size_t i = 0; i < copies.items.size(); ++i) {
    words[slices.first() + i % slices.count()] |= copies.items[i];
  }
  ranks.sum(words);
}

}  // namespace

number_set::number_set(const ops::ranks& ranks,
                       const std::vector<std::span<const std::uint32_t>>& lists, number_range range)
    : first_(range.first), words_(ops::ceil_div(range.size(), 64), 0) {
  for (const auto numbers : lists) {
    ops::parallel_blocks(numbers.size(), ops::light_block, [&](auto first, auto count) {
      for (const std::uint64_t number : numbers.subspan(first, count)) {
        const std::atomic_ref word(words_[(number - range.first) / 64]);
        const std::uint64_t bit = std::uint64_t{1} << (number - range.first) % 64;
        if ((word.load(std::memory_order_relaxed) & bit) == 0) word.fetch_or(bit);
      }
    });
  }
  join_bits(ranks, words_);
  for (const std::uint64_t word : words_) before_.push_back(before_.back() + std::popcount(word));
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

}  // namespace amil::input
