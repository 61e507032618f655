#pragma once

#include <xxhash.h>

#include <cstddef>
#include <cstdint>

namespace amil::ops {

// XXH3, whose values are the same on every platform and in every release.
inline std::uint64_t hash_bytes(const void* bytes, std::size_t count, std::uint64_t seed = 0) {
  return XXH3_64bits_withSeed(bytes, count, seed);
}

// Σ hash(row) · row_salt(its global number) identifies a matrix, however its rows are shared out.
inline std::uint64_t row_salt(std::uint64_t row) { return hash_bytes(&row, sizeof row) | 1; }

}  // namespace amil::ops
