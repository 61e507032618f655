// Judges what a column holds, from a sample of its cells.
#pragma once

#include "plugin/input/columns/schema.hpp"
#include "plugin/input/columns/source_table.hpp"

namespace amil::input {

// Sets `code.kind` unless the user has, and with it what the cells are written like. Only
// with `may_be_codes` does a name such as store_id make a category of numbers.
void judge_kind(const source_table& table, const column_view& column, bool may_be_codes,
                column_code& code);

}  // namespace amil::input
