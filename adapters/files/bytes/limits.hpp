// Input past these limits is refused before anything is allocated for it.
#pragma once

#include <algorithm>
#include <cstdint>

namespace amil::files {

constexpr std::uint64_t max_line_bytes = std::uint64_t{64} << 20;
constexpr std::uint64_t max_table_columns = 1 << 20;
constexpr std::uint64_t max_graph_nesting = 64;

// A sparse file may declare far more rows, columns or cells than it lists, but not any number.
constexpr std::uint64_t max_declared_size(std::uint64_t file_bytes) {
  return std::max(std::uint64_t{1} << 26, 64 * file_bytes);
}

}  // namespace amil::files
