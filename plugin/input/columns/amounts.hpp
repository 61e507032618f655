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

bool is_currency(std::string_view unit);

}  // namespace amil::input
