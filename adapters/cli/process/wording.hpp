// Quantities as people read them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "ops/text/numbers.hpp"

namespace amil::cli {

using ops::with_commas;

// "1 edge", "5,278 edges". `many` is only needed for an irregular plural.
std::string counted(std::uint64_t count, std::string_view one, std::string_view many = {});
// "48 MB", "1.9 GB", in powers of 1000.
std::string bytes_text(std::uint64_t bytes);
// "0.14 s", "12 min", "3.5 h".
std::string duration_text(double seconds);

}  // namespace amil::cli
