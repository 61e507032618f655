// Counter-based random numbers. A draw is a hash of the seed, its purpose and its
// index, so it does not depend on threads, on ranks, or on where a run was resumed.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "ops/dense/matrix.hpp"

namespace amil::ops {

class random_stream {
 public:
  random_stream(std::uint64_t seed, std::string_view purpose, std::uint64_t step = 0);

  // 128 independent bits for each (index, part).
  std::array<std::uint32_t, 4> bits(std::uint64_t index, std::uint32_t part = 0) const;
  // In [0, bound).
  std::uint64_t below(std::uint64_t bound, std::uint64_t index) const;
  // In [0, 1).
  double uniform(std::uint64_t index) const;

  // Row i of `x` is the row with index `first + i` of an endless matrix.
  void fill_uniform(view x, float limit, std::uint64_t first = 0) const;  // In ±limit.
  void fill_gaussian(view x, std::uint64_t first = 0) const;
  void fill_signs(view x, std::uint64_t first = 0) const;

 private:
  std::uint64_t key_;
};

}  // namespace amil::ops
