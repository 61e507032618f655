// Numbers with a currency or a unit, or with an accountant's parentheses for a sign.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace amil::input {

// "($1,234.50)" is the number "-1,234.50" in the unit "$". A plain number has an empty unit.
struct amount {
  std::string number;
  std::string unit;
};

std::optional<amount> read_amount(std::string_view cell);

// Nothing if the cell is no amount, or has another unit. Zero needs none, and 12% is 0.12.
std::optional<double> value_in(std::string_view unit, std::string_view cell, char decimal_mark);

// The unit of most of the amounts among the cells.
std::string usual_unit(std::span<const std::string> cells);

// A column may mix sizes of one unit: "950", "12K" and "2.4M", or "300 KB" and "1.2 MB".
constexpr char in_ones = '1';
constexpr char in_bytes = 'B';
// One of those two if the cells do so, and otherwise 0.
char base_of_multiples(std::span<const std::string> cells);
std::optional<double> value_of_multiple(char base, std::string_view cell, char decimal_mark);

bool is_currency(std::string_view unit);

}  // namespace amil::input
