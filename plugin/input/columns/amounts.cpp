#include "plugin/input/columns/amounts.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "ops/text/numbers.hpp"
#include "ops/text/unicode.hpp"

namespace amil::input {
namespace {

constexpr auto currency_codes = std::to_array<std::string_view>(
    {"USD", "EUR", "GBP", "JPY", "CNY", "INR", "CHF", "CAD", "AUD", "BRL", "SEK", "NOK", "DKK"});

// Spreadsheets put a space that does not break between a number and its unit.
std::string_view without_spaces(std::string_view text) {
  text = ops::trimmed(text);
  for (const std::string_view space : {"\u00A0", "\u202F"}) {
    if (text.starts_with(space)) text.remove_prefix(space.size());
    if (text.ends_with(space)) text.remove_suffix(space.size());
  }
  return text;
}

bool take_minus(std::string_view& text) {
  for (const std::string_view minus : {"-", "\u2212"}) {
    if (!text.starts_with(minus)) continue;
    text.remove_prefix(minus.size());
    return true;
  }
  return false;
}

// Not the rest of "12.jpg", "12@example.org" or "12+".
bool may_be_a_unit(std::string_view text) {
  if (text.empty() || text == "%" || is_currency(text)) return true;
  const char first = ops::ascii_lower(text[0]);
  return (first >= 'a' && first <= 'z') || static_cast<unsigned char>(first) >= 0x80;
}

// The zeros that "$1.2M" leaves out, as an exponent. Without a currency, M could be a unit.
std::string_view exponent_for(std::string_view suffix) {
  if (suffix == "k" || suffix == "K") return "e3";
  if (suffix == "m" || suffix == "M") return "e6";
  return suffix == "B" || suffix == "bn" ? "e9" : "";
}

// Zero for any other unit.
double factor_of(std::string_view unit, char base) {
  static const std::map<std::string_view, double> of_ones{
      {"", 1}, {"k", 1e3}, {"K", 1e3}, {"M", 1e6}, {"G", 1e9}, {"B", 1e9}, {"bn", 1e9}};
  static const std::map<std::string_view, double> of_bytes{
      {"B", 1},     {"bytes", 1},    {"kB", 1e3},     {"KB", 1e3},     {"MB", 1e6},    {"GB", 1e9},
      {"TB", 1e12}, {"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}, {"TiB", 0x1p40}};
  const auto& factors = base == in_bytes ? of_bytes : of_ones;
  const auto found = factors.find(unit);
  return found == factors.end() ? 0 : found->second;
}

}  // namespace

bool is_currency(std::string_view unit) {
  if (std::ranges::count(currency_codes, unit) != 0) return true;
  // A country may stand before the sign, as in "US$" and "R$".
  constexpr std::size_t longest_country = 2;
  const std::size_t sign = unit.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  if (sign > longest_country) return false;
  unit.remove_prefix(sign);
  return utf8proc_category(ops::take_character(unit)) == UTF8PROC_CATEGORY_SC && unit.empty();
}

std::optional<amount> read_amount(std::string_view cell) {
  cell = ops::trimmed(cell);
  if (ops::looks_numeric(cell)) return amount{std::string(cell), ""};
  const bool bracketed = cell.starts_with('(') && cell.ends_with(')');
  if (bracketed) cell = cell.substr(1, cell.size() - 2);
  if (cell.starts_with('+')) cell.remove_prefix(1);
  const bool negative = bracketed || take_minus(cell);
  const std::size_t first = cell.find_first_of("-.0123456789");
  const std::size_t last = cell.find_last_of("0123456789");
  std::string_view before = without_spaces(cell.substr(0, first));
  // Excel's accounting format writes "$ -" or "- €" for zero, and "$ (300)" for a debt.
  if (last == cell.npos) {
    const bool dash = negative || cell.ends_with('-');
    return dash && is_currency(before) ? std::optional(amount{"0", std::string(before)})
                                       : std::nullopt;
  }
  std::string_view after = without_spaces(cell.substr(last + 1));
  const bool owed = before.ends_with('(') && after == ")";
  if (owed) before = without_spaces(before.substr(0, before.size() - 1));
  const std::string_view exponent = before.empty() ? "" : exponent_for(after);
  if (owed || !exponent.empty()) after = {};
  amount out{negative || owed ? "-" : "", std::string(before.empty() ? after : before)};
  out.number.append(cell.substr(first, last + 1 - first)).append(exponent);
  const bool has_unit =
      before.empty() ? may_be_a_unit(after) : after.empty() && is_currency(before);
  return has_unit && ops::looks_numeric(out.number) ? std::optional(out) : std::nullopt;
}

std::optional<double> value_in(std::string_view unit, std::string_view cell, char decimal_mark) {
  const auto read = read_amount(cell);
  const auto value = read ? ops::written_double(read->number, decimal_mark) : std::nullopt;
  if (!value || (read->unit != unit && *value != 0)) return std::nullopt;
  return unit == "%" ? *value / 100 : *value;
}

std::string usual_unit(std::span<const std::string> cells) {
  std::map<std::string, std::size_t> counts{{"", 0}};
  for (const std::string& cell : cells) {
    const auto read = read_amount(cell);
    if (read && read->number != "0") ++counts[read->unit];
  }
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

char base_of_multiples(std::span<const std::string> cells) {
  std::set<std::string> units;
  for (const std::string& cell : cells) {
    const auto read = read_amount(cell);
    if (!read) return 0;
    if (read->number != "0") units.insert(read->unit);
  }
  for (const char base : {in_bytes, in_ones}) {
    std::set<double> factors;
    for (const std::string& unit : units) factors.insert(factor_of(unit, base));
    // Beside no millions, "12B" is a flat and "5G" a network.
    const bool letters = base == in_ones && factors.contains(1e9) && !factors.contains(1e6);
    if (factors.size() > 1 && !factors.contains(0) && !letters) return base;
  }
  return 0;
}

std::optional<double> value_of_multiple(char base, std::string_view cell, char decimal_mark) {
  const auto read = read_amount(cell);
  const auto value = read ? ops::written_double(read->number, decimal_mark) : std::nullopt;
  if (!read || !value) return std::nullopt;
  const double factor = factor_of(read->unit, base);
  return factor != 0 || *value == 0 ? std::optional(*value * factor) : std::nullopt;
}

}  // namespace amil::input
