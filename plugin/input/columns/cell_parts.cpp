#include "plugin/input/columns/cell_parts.hpp"

#include <algorithm>
#include <locale>

#include "ops/text/numbers.hpp"
#include "ops/text/unicode.hpp"

namespace amil::input {
namespace {

// One program writes the code 7 as "007", and another as "7.0".
std::string_view as_plain_integer(std::string_view cell) {
  if (cell.empty() || !ops::is_digit(cell[0])) return cell;
  std::string_view digits = cell.ends_with(".0") ? cell.substr(0, cell.size() - 2) : cell;
  if (!std::ranges::all_of(digits, ops::is_digit)) return cell;
  while (digits.size() > 1 && digits[0] == '0') digits.remove_prefix(1);
  return digits;
}

// Takes the next item off a list, without its quotes.
std::string_view take_item(std::string_view& rest, std::string_view separators, bool quotes) {
  rest = ops::trimmed(rest);
  if (quotes && (rest.starts_with('\'') || rest.starts_with('"'))) {
    const std::size_t end = std::min(rest.find(rest[0], 1), rest.size());
    const std::string_view item = rest.substr(1, end - 1);
    rest.remove_prefix(std::min(end + 1, rest.size()));
    return item;
  }
  const std::string_view item = rest.substr(0, rest.find_first_of(separators));
  rest.remove_prefix(std::min(item.size() + 1, rest.size()));
  return item;
}

}  // namespace

void write_category(std::string_view cell, std::string& out) {
  ops::write_lower_case(as_plain_integer(ops::trimmed(cell)), out);
}

void write_tags(std::string_view cell, char separator, std::string& out) {
  cell = ops::trimmed(cell);
  if (separator == r_vectors) {
    if (cell == "character(0)") cell = {};
    if (!is_r_vector(cell)) return write_category(cell, out);
    cell.remove_prefix(1);
  }
  std::string_view rest = without_brackets(cell);
  const bool list = rest.size() != cell.size();
  const std::string separators{'|', list ? ',' : separator};
  std::string tag;
  for (out.clear(); !rest.empty(); out += '\0') {
    write_category(take_item(rest, separators, list), tag);
    out += tag;
  }
}

void write_format_1_terms(std::string_view cell, amil_kind kind, std::string& out) {
  static const std::locale unicode("C.UTF-8");
  const auto& classes = std::use_facet<std::ctype<wchar_t>>(unicode);
  out.clear();
  for (cell = ops::trimmed(cell); !cell.empty();) {
    const wchar_t code = ops::take_character(cell);
    const bool alone = kind == AMIL_TEXT && ops::is_word_by_itself(code);
    const bool kept = kind != AMIL_TEXT || classes.is(std::ctype_base::alnum, code);
    if (alone) out += '\0';
    ops::append_character(kept ? classes.tolower(code) : 0, out);
    if (alone) out += '\0';
  }
}

std::string_view without_brackets(std::string_view cell) {
  for (const std::string_view call : {"array([", "tensor(["}) {
    if (cell.starts_with(call)) return cell.substr(call.size(), cell.rfind(']') - call.size());
  }
  for (const std::string_view pair : {"[]", "()", "{}"}) {
    if (cell.starts_with(pair[0]) && cell.ends_with(pair[1]))
      return cell.substr(1, cell.size() - 2);
  }
  return cell;
}

bool read_vector(std::string_view cell, std::vector<double>& out) {
  out.clear();
  // One separator throughout, so that decimal commas are not taken for more numbers.
  char separator = 0;
  for (cell = ops::trimmed(without_brackets(ops::trimmed(cell))); !cell.empty();) {
    const char* end = ops::scan_float(cell.data(), cell.data() + cell.size(), out.emplace_back());
    if (end == nullptr) return false;
    const std::string_view rest = cell.substr(end - cell.data());
    cell = ops::trimmed(rest);
    if (cell.empty()) break;
    const bool marked = cell[0] == ',' || cell[0] == ';' || cell[0] == '|';
    const char found = marked ? cell[0] : ' ';
    if ((!marked && cell.size() == rest.size()) || (separator != 0 && found != separator)) {
      return false;
    }
    separator = found;
    if (marked) cell = ops::trimmed(cell.substr(1));
  }
  return true;
}

}  // namespace amil::input
