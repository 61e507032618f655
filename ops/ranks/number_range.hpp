#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "ops/ranks/ranks.hpp"

namespace amil::ops {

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
number_range range_of(const ranks& team, std::span<const std::uint32_t> numbers);

}  // namespace amil::ops
