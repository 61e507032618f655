// The vertices of one step: uniform centres, and a neighbour of each, drawn by weight. Every vertex
// so counts equally, whatever its degree. The draw does not depend on the number of ranks.
#pragma once

#include <cstdint>
#include <vector>

#include "ops/graph.hpp"

namespace amil::training {

// Slots 0 to size − 1 hold the centres, and the next `size` slots their partners. A vertex without
// neighbours is its own partner.
struct sample {
  sample() = default;
  sample(const ops::graph& g, std::size_t size, std::uint64_t seed, std::uint64_t epoch);

  // How many of this rank's slots are below `end`.
  std::size_t slots_below(std::size_t end) const;

  std::vector<std::uint32_t> slots;      // Those whose vertex this rank owns, in ascending order.
  std::vector<std::uint32_t> rows;       // Their distinct local rows, to be encoded once each.
  std::vector<std::uint32_t> positions;  // Of each of those slots in `rows`.
};

}  // namespace amil::training
