// The terms of the objective. A `per_term` holds their weights, or their weighted values.
#pragma once

#include <array>
#include <cstddef>

namespace amil::nn {

enum term : std::size_t {
  topology,                 // Eq. 5
  anchor,                   // Stay near the spectral start.
  encoder_pair,             // Eq. 10
  generator_attribute,      // Eq. 6
  generator_pair,           // Eq. 12
  discriminator_attribute,  // Eq. 7
  discriminator_pair,       // Eq. 9
  term_count
};

constexpr std::array<const char*, term_count> term_names{
    "topology",           "anchor",
    "encoder_pair",       "generator_attribute",
    "generator_pair",     "discriminator_attribute",
    "discriminator_pair",
};

using per_term = std::array<double, term_count>;

}  // namespace amil::nn
