#include "adapters/files/embedding/escape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

// Also behind apostrophes, so that taking one off always gives the text back.
bool needs_formula_guard(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("' "), text.size()));
  const bool negative_integer = text.starts_with('-') && canonical_integer(text.substr(1));
  return text.find_first_of("=+-@\t\r") == 0 && !negative_integer;
}

// The character that a leading %XX stands for, if it is one that gets escaped.
std::optional<char> escaped_character(std::string_view text, std::string_view reserved) {
  std::uint8_t code = 0;
  if (text.size() < 3 || text[0] != '%' ||
      std::from_chars(text.data() + 1, text.data() + 3, code, 16).ptr != text.data() + 3) {
    return std::nullopt;
  }
  const auto c = static_cast<char>(code);
  return c == '%' || reserved.find(c) != std::string_view::npos ? std::optional(c) : std::nullopt;
}

}  // namespace

std::string csv_cell(std::string_view text) {
  std::string cell = needs_formula_guard(text) ? "\"'" : "\"";
  cell.reserve(text.size() + 3);
  for (std::size_t quote = 0; (quote = text.find('"')) != text.npos;
       text.remove_prefix(quote + 1)) {
    cell.append(text, 0, quote + 1) += '"';
  }
  cell.append(text) += '"';
  return cell;
}

std::string_view without_formula_guard(std::string_view cell) {
  return cell.substr(cell.starts_with('\'') && needs_formula_guard(cell) ? 1 : 0);
}

std::string xml_text(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::string_view before = text;
    const wchar_t code = take_character(text);
    if (code == '&' || code == '<' || code == '>' || code == '"') {
      out += code == '&' ? "&amp;" : code == '<' ? "&lt;" : code == '>' ? "&gt;" : "&quot;";
    } else if (code == '\'' || code == '\t' || code == '\n' || code == '\r') {
      out += fmt::format("&#{};", static_cast<int>(code));
    } else if (code < 0x20) {
      // XML cannot hold the other control characters, so they become their pictures, U+2400 on.
      out.append("\xE2\x90").push_back(static_cast<char>(0x80 + code));
    } else {
      out += code >= 0xFFFD && code <= 0xFFFF ? "\uFFFD"
                                              : before.substr(0, before.size() - text.size());
    }
  }
  return out;
}

std::string percent_escaped(std::string_view text, std::string_view reserved) {
  const auto has = [&](char c) { return text.find(c) != std::string_view::npos; };
  if (!has('%') && std::ranges::none_of(reserved, has)) return std::string(text);
  std::string out;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (reserved.find(text[0]) != std::string_view::npos || escaped_character(text, reserved)) {
      out += fmt::format("%{:02X}", static_cast<std::uint8_t>(text[0]));
    } else {
      out += text[0];
    }
  }
  return out;
}

std::string percent_unescaped(std::string_view text, std::string_view reserved) {
  if (text.find('%') == std::string_view::npos) return std::string(text);
  std::string out;
  while (!text.empty()) {
    const auto escaped = escaped_character(text, reserved);
    out += escaped.value_or(text[0]);
    text.remove_prefix(escaped ? 3 : 1);
  }
  return out;
}

}  // namespace amil::files
