// Numbers and missing values, as programs and people write them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace amil::ops {

// Empty, NA, N/A, NaN, null and the like.
bool is_blank(std::string_view cell);
// That, or "none", which among words is a value but among numbers is not.
bool is_missing(std::string_view cell);

// "5,278".
std::string with_commas(std::uint64_t count);

// As a program prints it: no sign and no leading zero, so the number gives the text back.
std::optional<std::uint64_t> canonical_integer(std::string_view cell);

// As C reads it, infinity and NaN included. Returns the end of the number, or null.
const char* scan_float(const char* first, const char* last, float& value);
const char* scan_float(const char* first, const char* last, double& value);
std::optional<float> plain_float(std::string_view cell);
std::optional<double> plain_double(std::string_view cell);

// As people write it: with `decimal_mark`, with groups of thousands, or as true or false.
std::optional<float> written_float(std::string_view cell, char decimal_mark);
std::optional<double> written_double(std::string_view cell, char decimal_mark);
// A number under either decimal mark.
bool looks_numeric(std::string_view cell);

// Tells from a column's cells whether "1,234" and "1.234" are about one or about a thousand.
struct decimal_votes {
  std::uint64_t point = 0;         // cells that only a decimal point explains
  std::uint64_t comma = 0;         // cells that only a decimal comma explains
  std::uint64_t unsure_comma = 0;  // such as 1,234
  std::uint64_t numbers = 0;
  std::uint64_t others = 0;  // neither numbers nor missing

  void add(std::string_view cell);
  // Nothing if the cells are ambiguous. `file` has the votes of all the file's numeric columns.
  std::optional<char> mark(const decimal_votes& file, char separator) const;
};

}  // namespace amil::ops
