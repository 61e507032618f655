// The integers that occur on any rank, as one bit for each number in a range.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "ops/ranks/number_range.hpp"

namespace amil::input {

using ops::number_range;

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
