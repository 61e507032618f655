// What one cell of text means. The readers go by the same rules as the library.
#pragma once

#include "ops/text/column_names.hpp"
#include "ops/text/numbers.hpp"
#include "ops/text/unicode.hpp"

namespace amil::files {

using ops::canonical_integer;
using ops::decimal_votes;
using ops::is_digit;
using ops::is_missing;
using ops::is_utf8;
using ops::looks_numeric;
using ops::lower_case;
using ops::name_key;
using ops::plain_double;
using ops::plain_float;
using ops::scan_float;
using ops::shown;
using ops::shown_list;
using ops::take_character;
using ops::trimmed;
using ops::without_byte_order_mark;
using ops::written_double;
using ops::written_float;

}  // namespace amil::files
