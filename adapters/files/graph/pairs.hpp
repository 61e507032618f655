// Reads two columns of a table as whole numbers, and a third as their value.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "adapters/files/graph/arc_list.hpp"
#include "adapters/files/table.hpp"

namespace amil::files {

struct pair_columns {
  std::size_t source = 0;
  std::size_t target = 1;
  std::optional<std::size_t> weight;
  char decimal_mark = '.';
  bool matrix_values = false;  // may be negative, but not missing
};

// Row numbers may also be written 007 or 7.0. As ids, those differ from 7.
enum class number_role : std::uint8_t { id, row };

std::optional<std::uint32_t> whole_number(std::string_view cell, number_role role);

float weight_of(const table& rows, const table_row& row, const pair_columns& columns);

// Appends the source and the target of each row of a piece, and puts its weight in `arcs`.
void read_ends(const table& rows, std::size_t piece, const pair_columns& columns, text_list& ends,
               arc_list& arcs);

// Nothing, on every rank, if some cell is no such number.
std::optional<arc_list> read_pairs(const table& rows, const pair_columns& columns,
                                   number_role role);

// Throws `explain(cell)` at the first row number that is outside its range.
[[noreturn]] void fail_at_stray(const table& rows, const pair_columns& columns,
                                const number_range& sources, const number_range& targets,
                                const std::function<std::string(std::string_view)>& explain);

}  // namespace amil::files
