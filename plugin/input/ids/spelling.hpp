// The several ways to write one id.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ops/ranks/ranks.hpp"
#include "ops/text/text_list.hpp"
#include "plugin/input/columns/column_view.hpp"

namespace amil::input {

// A missing id is empty.
ops::text_list texts_of(const column_view& column);

// As ids are compared: in Unicode's NFC, and without the no-break spaces that a copy from a web
// page leaves around them.
std::string normal_form(std::string_view id);
// Nothing if that changes no id.
std::optional<ops::text_list> normal_forms(const ops::text_list& ids);

// The value of "7.0", "-7.5" or "7.0e+00", as programs print floats. Not of "7", "07.0" or "7e0".
std::optional<double> printed_float(std::string_view id);
// In normal form, and 7 for "7.0".
std::string loosely_spelled(std::string_view id);
// True only if that would change nothing.
bool has_one_spelling(std::string_view id);

// One missing value makes pandas write a whole column of integers as floats. Gives such columns
// their integers back, unless the ids have decimals elsewhere, as version numbers do.
void respell_floats(const ops::ranks& ranks, std::span<ops::text_list* const> columns);

// The first id, if the ids of all ranks are consecutive numbers.
std::optional<std::uint64_t> first_of_consecutive(const ops::ranks& ranks,
                                                  const ops::text_list& ids);

}  // namespace amil::input
