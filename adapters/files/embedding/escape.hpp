// Keeps a user's text as text in each output format.
#pragma once

#include <string>
#include <string_view>

namespace amil::files {

// A quoted cell for CSV or TSV. What a spreadsheet would run as a formula gets an apostrophe first.
std::string csv_cell(std::string_view text);
// Takes that apostrophe off a cell that has been unquoted.
std::string_view without_formula_guard(std::string_view cell);

// For XML or HTML, in content or in a quoted attribute.
std::string xml_text(std::string_view text);

// Writes each of the `reserved` characters as %XX, for formats that have no quotes.
std::string percent_escaped(std::string_view text, std::string_view reserved);
std::string percent_unescaped(std::string_view text, std::string_view reserved);

}  // namespace amil::files
