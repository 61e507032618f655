// Cells that hold several things: the terms of a category, a text or tags, and vectors.
#pragma once

#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "plugin/input/columns/schema.hpp"

namespace amil::input {

// Each writes a cell's terms in lower case, with one or more nulls between them.
void write_category(std::string_view cell, std::string& out);
// "a|b", or with `separator`, or as Python and JSON write a list.
void write_tags(std::string_view cell, char separator, std::string& out);
// As format 1 did, by the C library's classes of characters.
void write_format_1_terms(std::string_view cell, amil_kind kind, std::string& out);

// c("a", "b"). R writes a vector of one text as that text, and one of none as character(0).
inline bool is_r_vector(std::string_view cell) {
  return cell.starts_with("c(\"") && cell.ends_with(')');
}
// In place of a separator, for a column of those.
constexpr char r_vectors = 'R';

// What stands between "[" and "]", or their kin. Any other cell is returned whole.
std::string_view without_brackets(std::string_view cell);

// "[0.1, 0.2]", "0.1 0.2", "0.1;0.2" and the like. False if a part is no number.
bool read_vector(std::string_view cell, std::vector<double>& out);

}  // namespace amil::input
