#pragma once

#include <xxhash.h>

#include <cstddef>
#include <cstdint>

namespace amil::ops {

// XXH3, whose values are the same on every platform and in every release.
inline std::uint64_t hash_bytes(const void* bytes, std::size_t count, std::uint64_t seed = 0) {
  return XXH3_64bits_withSeed(bytes, count, seed);
}

}  // namespace amil::ops
