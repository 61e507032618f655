// Which columns are used, as far as names can tell: by the user's choices, or by a model's.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "plugin/input/columns/schema.hpp"
#include "plugin/input/columns/source_table.hpp"

namespace amil::input {

struct chosen_column {
  column_code code;
  const source_table* table = nullptr;  // Null for a model's column whose type has no vertices.
  const column_view* view = nullptr;
  bool asked_for = false;  // It is used even if it merely names each row.
};

// One for each column of each table.
std::vector<chosen_column> choose_columns(const std::deque<source_table>& tables);

// The model's used columns, found by name, and then the tables' others.
std::vector<chosen_column> match_columns(const std::deque<source_table>& tables,
                                         const schema& model,
                                         const std::function<bool(const std::string&)>& has_type);

}  // namespace amil::input
