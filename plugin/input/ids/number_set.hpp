// The integers that occur on any rank, as one bit for each number in a range.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "ops/ranks/ranks.hpp"

namespace amil::input {

// The numbers from `first` up to but not including `end`.
struct number_range {
  std::uint64_t first = 0;
  std::uint64_t end = 0;

  std::uint64_t size() const { return end - first; }
  bool has(std::uint64_t number) const { return number >= first && number < end; }
  bool has(const number_range& other) const {
    return other.size() == 0 || (other.first >= first && other.end <= end);
  }
  number_range joined(const number_range& other) const {
    if (size() == 0 || other.size() == 0) return size() == 0 ? other : *this;
    return {std::min(first, other.first), std::max(end, other.end)};
  }
};

// The smallest range that holds the numbers of all ranks.
number_range range_of(const ops::ranks& ranks, std::span<const std::uint32_t> numbers);

class number_set {
 public:
  // `range` must hold every number.
  number_set(const ops::ranks& ranks, const std::vector<std::span<const std::uint32_t>>& lists,
             number_range range);

  std::uint64_t size() const { return before_.back(); }
  bool has(std::uint64_t number) const {
    const std::uint64_t bit = number - first_;
    return bit / 64 < words_.size() && (words_[bit / 64] >> bit % 64 & 1) != 0;
  }
  // The count of smaller members.
  std::uint32_t place_of(std::uint32_t member) const {
    const std::uint64_t bit = member - first_;
    return before_[bit / 64] + std::popcount(words_[bit / 64] & ~(~0UL << bit % 64));
  }
  // Visits `count` members in ascending order, from the one that has `first` smaller ones.
  void visit(std::uint64_t first, std::uint64_t count,
             const std::function<void(std::uint64_t)>& visitor) const;

 private:
  std::uint64_t first_;
  ops::buffer<std::uint64_t> words_;
  std::vector<std::uint32_t> before_{0};  // Members before each word.
};

}  // namespace amil::input
