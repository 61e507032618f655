#include "adapters/files/text/cells.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <boost/locale/utf.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <iterator>
#include <locale>

namespace amil::files {
namespace {

using utf8 = boost::locale::utf::utf_traits<char>;

constexpr bool is_ascii(char c) { return static_cast<std::uint8_t>(c) < 0x80; }
constexpr char ascii_lower(char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; }

// Not the user's locale: a model must split words alike wherever it is applied.
const std::ctype<wchar_t>& unicode_classes() {
  static const std::locale unicode("C.UTF-8");
  return std::use_facet<std::ctype<wchar_t>>(unicode);
}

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

// Takes a separator of thousands off `rest`, if exactly three digits follow it.
bool take_group_mark(std::string_view& rest, char decimal_mark) {
  for (const std::string_view mark : {decimal_mark == '.' ? "," : ".", "\u00A0", "\u202F", " "}) {
    if (!rest.starts_with(mark)) continue;
    const std::string_view after = rest.substr(mark.size());
    if (std::ranges::find_if_not(after, is_digit) - after.begin() != 3) return false;
    rest = after;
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

wchar_t take_character(std::string_view& text) {
  const char* next = text.data();
  const auto code = utf8::decode(next, text.data() + text.size());
  const bool valid = boost::locale::utf::is_valid_codepoint(code);
  text.remove_prefix(valid ? next - text.data() : 1);
  return valid ? static_cast<wchar_t>(code) : 0xFFFD;
}

std::string_view trimmed(std::string_view text) {
  const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

bool is_utf8(std::string_view text) {
  for (const char *next = text.data(), *last = next + text.size(); next != last;) {
    if (!boost::locale::utf::is_valid_codepoint(utf8::decode(next, last))) return false;
  }
  return true;
}

std::string lower_case(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) {
    std::string lower(text);
    for (char& c : lower) c = ascii_lower(c);
    return lower;
  }
  std::string lower;
  while (!text.empty()) {
    utf8::encode(unicode_classes().tolower(take_character(text)), std::back_inserter(lower));
  }
  return lower;
}

void for_each_word(std::string_view text, const std::function<void(std::string_view)>& visit) {
  std::string word;
  const auto end_word = [&] {
    if (!word.empty()) visit(word);
    word.clear();
  };
  while (!text.empty()) {
    if (const char c = ascii_lower(text[0]); is_ascii(c)) {
      text.remove_prefix(1);
      is_digit(c) || (c >= 'a' && c <= 'z') ? word.push_back(c) : end_word();
      continue;
    }
    const wchar_t code = take_character(text);
    const bool stands_alone = code >= 0x3040 && code <= 0x9FFF;
    const bool in_word = unicode_classes().is(std::ctype_base::alnum, code);
    if (stands_alone || !in_word) end_word();
    if (in_word) utf8::encode(unicode_classes().tolower(code), std::back_inserter(word));
    if (stands_alone) end_word();
  }
  end_word();
}

std::string name_key(std::string_view name) {
  std::string key;
  for_each_word(name, [&](std::string_view word) { key += word; });
  return key;
}

std::string shown(std::string_view text) {
  std::string quoted = "'";
  for (int count = 0; !text.empty() && count < 60; ++count) {
    const wchar_t code = take_character(text);
    const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    utf8::encode(control ? L'?' : code, std::back_inserter(quoted));
  }
  return quoted + (text.empty() ? "'" : "...'");
}

std::string shown_list(std::span<const std::string> texts) {
  constexpr std::size_t most = 12;
  std::string list;
  for (const std::string& text : texts.first(std::min(most, texts.size()))) {
    list += (list.empty() ? "" : ", ") + shown(text);
  }
  return texts.size() > most ? fmt::format("{} and {} more", list, texts.size() - most) : list;
}

bool is_missing(std::string_view cell) {
  static constexpr auto spellings = std::to_array<std::string_view>(
      {"", "na", "n/a", "nan", "-nan", "null", "none", "#n/a", "<na>", "?", "-", "\\n"});
  cell = trimmed(cell);
  if (!cell.empty() && cell[0] >= 'a' && cell[0] != 'n') return false;
  return cell.size() <= 4 && std::ranges::any_of(spellings, [&](std::string_view spelling) {
           return equals_lower_case(cell, spelling);
         });
}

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

}  // namespace amil::files
