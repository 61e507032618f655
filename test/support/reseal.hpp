// Lets a test alter a model file, and still reach the checks beyond its checksum.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "ops/runtime/hash.hpp"

namespace amil::test {

// As docs/model_file.md defines the checksum: XXH3 of the file with zeros in place of its digits.
inline void reseal_safetensors(std::string& file) {
  constexpr std::string_view key = R"("checksum":")";
  constexpr std::size_t digits = 16;
  const std::size_t found = file.find(key);
  if (found == std::string::npos || file.size() - found < key.size() + digits) return;
  const std::size_t first = found + key.size();
  file.replace(first, digits, digits, '0');
  file.replace(first, digits, fmt::format("{:016x}", XXH3_64bits(file.data(), file.size())));
}

}  // namespace amil::test
