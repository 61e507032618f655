// What one cell of text means: a number, a missing value, a name, or words.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace amil::files {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Takes one character off `text`. A byte that is not UTF-8 gives U+FFFD.
wchar_t take_character(std::string_view& text);
std::string_view trimmed(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);
bool is_utf8(std::string_view text);
std::string lower_case(std::string_view text);

// Runs of letters and digits, in lower case. Each Chinese or Japanese character is a word.
void for_each_word(std::string_view text, const std::function<void(std::string_view)>& visit);

// Without case, spaces or punctuation, so that "Node ID" equals "node_id".
std::string name_key(std::string_view name);

// In quotes, shortened and without control characters, for a message.
std::string shown(std::string_view text);
std::string shown_list(std::span<const std::string> texts);

// Empty, NA, N/A, NaN, null and the like.
bool is_missing(std::string_view cell);

// As a program prints it: no sign and no leading zero, so the number gives the text back.
std::optional<std::uint64_t> canonical_integer(std::string_view cell);

// As C reads it, infinity and NaN included. Returns the end of the number, or null.
const char* scan_float(const char* first, const char* last, float& value);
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

}  // namespace amil::files
