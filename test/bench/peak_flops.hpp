// The arithmetic that a core can do at best, which the kernels are measured against.
#pragma once

#include <cstddef>

namespace amil::bench {

// Runs `rounds` of independent multiply-adds in registers, and returns their FLOP count.
double spin_multiply_adds(std::size_t rounds);

}  // namespace amil::bench
