// Numbers, dates and vectors that a column holds as text.
#pragma once

#include "ops/runtime/buffer.hpp"
#include "plugin/input/columns/schema.hpp"
#include "plugin/input/columns/source_table.hpp"

namespace amil::input {

struct parsed_numbers {
  std::size_t width = 1;
  ops::buffer<double> values;  // Row after row, NaN where a cell is missing.
};

// Reads the cells as `code.kind`. The decimal mark and the order of day and month are settled by
// the cells, or else by the table or `code`, and are then noted in `code`.
parsed_numbers parse_numbers(const source_table& table, const column_view& column,
                             column_code& code);

}  // namespace amil::input
