// The draws of NumPy's RandomState. With them a seed gives the sample, the folds and the k-means
// starts that it gives in scikit-learn, and chance adds no difference between the two tools'
// scores.
#pragma once

#include <bit>
#include <cstdint>
#include <random>
#include <span>
#include <utility>

namespace amil::ops {

class numpy_random {
 public:
  explicit numpy_random(std::uint64_t seed) : bits_(seed) {}

  // In [0, 1), with 53 bits.
  double uniform() {
    const std::uint64_t high = bits_() >> 5;
    return static_cast<double>(high << 26 | bits_() >> 6) * 0x1p-53;
  }

  void skip_uniforms(std::size_t count) { bits_.discard(2 * count); }

  void shuffle(std::span<std::uint32_t> items) {
    for (std::size_t size = items.size(); size > 1; --size) {
      std::swap(items[size - 1], items[below(size)]);
    }
  }

 private:
  std::size_t below(std::size_t bound) {
    while (true) {
      const std::size_t drawn = bits_() & (std::bit_ceil(bound) - 1);
      if (drawn < bound) return drawn;
    }
  }

  std::mt19937 bits_;
};

}  // namespace amil::ops
