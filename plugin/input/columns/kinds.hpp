// Judges what a column holds, from a sample of its cells.
#pragma once

#include "plugin/input/columns/schema.hpp"
#include "plugin/input/columns/source_table.hpp"

namespace amil::input {

// Sets `code.kind` unless the user has, and with it what the cells are written like.
void judge_kind(const source_table& table, const column_view& column, column_code& code);

}  // namespace amil::input
