#include "ops/text/numbers.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "ops/text/unicode.hpp"

namespace amil::ops {
namespace {

bool equals_lower_case(std::string_view text, std::string_view lower) {
  return text.size() == lower.size() && std::ranges::equal(text, lower, {}, ascii_lower);
}

template <class Number>
const char* scan_number(const char* first, const char* last, Number& value) {
  if (last - first > 1 && *first == '+' && first[1] != '-') ++first;
  const auto [end, status] = fast_float::from_chars(first, last, value);
  return status == std::errc::invalid_argument ? nullptr : end;
}

template <class Number>
std::optional<Number> whole_cell(std::string_view cell) {
  Number value = 0;
  const char* last = cell.data() + cell.size();
  if (cell.empty() || scan_number(cell.data(), last, value) != last) return std::nullopt;
  return value;
}

// graph-tool writes C99 hexadecimal floats.
std::optional<double> hexadecimal_float(std::string_view cell) {
  if (cell.find('p') == std::string_view::npos) return std::nullopt;
  double value = 0;
  const char* last = cell.data() + cell.size();
  const auto [end, status] = std::from_chars(cell.data() + 2, last, value, std::chars_format::hex);
  return end == last && status == std::errc() ? std::optional(value) : std::nullopt;
}

// Takes a separator of thousands off `rest`, if exactly three digits follow it. In India, groups
// of two come before the last.
bool take_group_mark(std::string_view& rest, char decimal_mark) {
  for (const std::string_view mark :
       {decimal_mark == '.' ? "," : ".", "\u00A0", "\u202F", " ", "'", "\u2019"}) {
    if (!rest.starts_with(mark)) continue;
    std::string_view group = rest.substr(mark.size());
    const auto length = [&] { return std::ranges::find_if_not(group, is_digit) - group.begin(); };
    while (mark == "," && length() == 2 && group.substr(2).starts_with(',')) group.remove_prefix(3);
    if (length() != 3) return false;
    rest.remove_prefix(mark.size());
    return true;
  }
  return false;
}

template <class Number>
std::optional<Number> unsigned_written_number(std::string_view rest, char decimal_mark) {
  if (rest.starts_with("0x")) return hexadecimal_float(rest);
  std::string digits;
  const auto take_digits = [&] {
    for (; !rest.empty() && is_digit(rest[0]); rest.remove_prefix(1)) digits += rest[0];
  };
  take_digits();
  if (!digits.empty() && digits.size() <= 3 && digits[0] != '0') {
    while (take_group_mark(rest, decimal_mark)) take_digits();
  }
  if (rest.starts_with(decimal_mark)) {
    digits += '.';
    rest.remove_prefix(1);
  }
  if (rest.find_first_of(".,") != std::string_view::npos || rest.starts_with('-')) return {};
  return whole_cell<Number>(digits.append(rest));
}

template <class Number>
std::optional<Number> written_number(std::string_view cell, char decimal_mark) {
  cell = trimmed(cell);
  if (equals_lower_case(cell, "true")) return Number{1};
  if (equals_lower_case(cell, "false")) return Number{0};
  for (const std::string_view sign : {"-", "\u2212", "+"}) {
    if (!cell.starts_with(sign)) continue;
    const auto value = unsigned_written_number<Number>(cell.substr(sign.size()), decimal_mark);
    return value && sign != "+" ? -*value : value;
  }
  return unsigned_written_number<Number>(cell, decimal_mark);
}

}  // namespace

bool is_blank(std::string_view cell) {
  static constexpr auto spellings = std::to_array<std::string_view>(
      {"", "na", "n/a", "nan", "-nan", "null", "#n/a", "<na>", "?", "-", "\\n"});
  cell = trimmed(cell);
  if (!cell.empty() && cell[0] >= 'a' && cell[0] != 'n') return false;
  return cell.size() <= 4 && std::ranges::any_of(spellings, [&](std::string_view spelling) {
           return equals_lower_case(cell, spelling);
         });
}

bool is_missing(std::string_view cell) {
  return is_blank(cell) || equals_lower_case(trimmed(cell), "none");
}

std::string with_commas(std::uint64_t count) { return fmt::format("{}", fmt::group_digits(count)); }

std::optional<std::uint64_t> canonical_integer(std::string_view cell) {
  if (cell.empty() || cell.size() > 18 || (cell[0] == '0' && cell.size() > 1)) return std::nullopt;
  std::uint64_t value = 0;
  const char* last = cell.data() + cell.size();
  if (std::from_chars(cell.data(), last, value).ptr != last) return std::nullopt;
  return value;
}

const char* scan_float(const char* first, const char* last, float& value) {
  return scan_number(first, last, value);
}

const char* scan_float(const char* first, const char* last, double& value) {
  return scan_number(first, last, value);
}

std::optional<float> plain_float(std::string_view cell) { return whole_cell<float>(cell); }
std::optional<double> plain_double(std::string_view cell) { return whole_cell<double>(cell); }

std::optional<float> written_float(std::string_view cell, char decimal_mark) {
  return written_number<float>(cell, decimal_mark);
}

std::optional<double> written_double(std::string_view cell, char decimal_mark) {
  return written_number<double>(cell, decimal_mark);
}

bool looks_numeric(std::string_view cell) {
  return plain_float(cell) || written_float(cell, '.') || written_float(cell, ',');
}

void decimal_votes::add(std::string_view cell) {
  if (is_missing(cell)) return;
  const auto by_point = written_float(cell, '.');
  const bool has_mark = cell.find_first_of(".,") != std::string_view::npos;
  const auto by_comma = has_mark ? written_float(cell, ',') : by_point;
  ++(by_point || by_comma ? numbers : others);
  point += by_point && !by_comma;
  comma += by_comma && !by_point;
  unsure_comma += by_point && by_comma && cell.find(',') != std::string_view::npos;
}

std::optional<char> decimal_votes::mark(const decimal_votes& file, char separator) const {
  if (point != 0 || comma != 0) return comma > point ? ',' : '.';
  if ((file.point == 0) != (file.comma == 0)) return file.comma != 0 ? ',' : '.';
  if (unsure_comma == 0) return '.';
  return separator == ';' ? std::optional(',') : std::nullopt;
}

}  // namespace amil::ops
