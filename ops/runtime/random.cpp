#include "ops/runtime/random.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "ops/runtime/hash.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::ops {
namespace {

using random_bits = std::array<std::uint32_t, 4>;

// In (0, 1).
float unit_interval(std::uint32_t word) {
  return (static_cast<float>(word >> 9) + 0.5F) * 0x1p-23F;
}

std::array<float, 2> box_muller(std::uint32_t first, std::uint32_t second) {
  const float radius = std::sqrt(-2 * std::log(unit_interval(first)));
  const float angle = 2 * std::numbers::pi_v<float> * unit_interval(second);
  return {radius * std::cos(angle), radius * std::sin(angle)};
}

constexpr auto signs_of_nibbles = [] {
  std::array<std::array<float, 4>, 16> signs{};
  for (unsigned nibble = 0; nibble < signs.size(); ++nibble) {
    for (unsigned bit = 0; bit < 4; ++bit) signs[nibble][bit] = (nibble >> bit & 1) != 0 ? 1 : -1;
  }
  return signs;
}();

// Fills `x`, where `values` turns 128 bits into the next few numbers of a row.
template <class Values>
void fill_from_bits(const random_stream& stream, view x, std::uint64_t first_index, Values values) {
  parallel_blocks(x.rows, rows_per_block(x.columns), [&](std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) {
      std::uint32_t part = 0;
      for (std::size_t j = 0; j < x.columns;) {
        const auto next = values(stream.bits(first_index + i, part++));
        std::copy_n(next.begin(), std::min(next.size(), x.columns - j), x.row(i) + j);
        j += next.size();
      }
    }
  });
}

}  // namespace

random_stream::random_stream(std::uint64_t seed, std::string_view purpose, std::uint64_t step)
    : key_(hash_bytes(&step, sizeof step, hash_bytes(purpose.data(), purpose.size(), seed))) {}

random_bits random_stream::bits(std::uint64_t index, std::uint32_t part) const {
  const std::array<std::uint64_t, 2> counter{index, part};
  return std::bit_cast<random_bits>(XXH3_128bits_withSeed(&counter, sizeof counter, key_));
}

std::uint64_t random_stream::below(std::uint64_t bound, std::uint64_t index) const {
  const random_bits drawn = bits(index);
  return (std::uint64_t{drawn[0]} << 32 | drawn[1]) % bound;
}

double random_stream::uniform(std::uint64_t index) const {
  return static_cast<double>(below(std::uint64_t{1} << 53, index)) * 0x1p-53;
}

void random_stream::fill_uniform(view x, float limit, std::uint64_t first) const {
  fill_from_bits(*this, x, first, [&](const random_bits& drawn) {
    std::array<float, 4> values{};
    std::ranges::transform(drawn, values.begin(), [&](std::uint32_t word) {
      return limit * (2 * unit_interval(word) - 1);
    });
    return values;
  });
}

void random_stream::fill_gaussian(view x, std::uint64_t first) const {
  fill_from_bits(*this, x, first, [](const random_bits& drawn) {
    const auto [a, b] = box_muller(drawn[0], drawn[1]);
    const auto [c, d] = box_muller(drawn[2], drawn[3]);
    return std::array{a, b, c, d};
  });
}

void random_stream::fill_signs(view x, std::uint64_t first) const {
  fill_from_bits(*this, x, first, [&](const random_bits& drawn) {
    std::array<float, 128> signs;
    for (std::size_t i = 0; i < std::min(signs.size(), x.columns); i += 4) {
      std::ranges::copy(signs_of_nibbles[drawn[i / 32] >> i % 32 & 15], &signs[i]);
    }
    return signs;
  });
}

}  // namespace amil::ops
