#include "ops/text/unicode.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <utility>

namespace amil::ops {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string repaired(std::string_view text) {
  std::string valid;
  while (!text.empty()) append_character(take_character(text), valid);
  return valid;
}

// Sixteen bytes at a time, and written out because g++ does not vectorise a string's loop at -O2.
void append_ascii_words(std::string_view text, std::string& out) {
  using bytes [[gnu::vector_size(16)]] = std::uint8_t;
  const std::size_t first = out.size();
  out.append(text);
  out.append(sizeof(bytes), '\0');
  for (std::size_t at = first; at < first + text.size(); at += sizeof(bytes)) {
    bytes given;
    std::memcpy(&given, out.data() + at, sizeof given);
    const bytes lower = given | 0x20;
    const bytes kept = lower & reinterpret_cast<bytes>((lower - 'a' < 26) | (given - '0' < 10));
    std::memcpy(out.data() + at, &kept, sizeof kept);
  }
  out.resize(first + text.size());
}

bool is_part_of_a_word(wchar_t code) {
  const utf8proc_category_t category = utf8proc_category(code);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

void append_any_words(std::string_view text, std::string& out) {
  const std::string lower = lower_case(text);
  for (std::string_view rest = lower; !rest.empty();) {
    const wchar_t code = take_character(rest);
    if (is_word_by_itself(code)) out += '\0';
    append_character(is_part_of_a_word(code) ? code : 0, out);
    if (is_word_by_itself(code)) out += '\0';
  }
}

constexpr std::size_t plain_bytes_worth_a_cut = 16;

// The length of the text before its first byte that is not ASCII.
std::size_t ascii_prefix(std::string_view text) {
  std::size_t length = 0;
  for (std::uint64_t eight = 0; length + sizeof eight <= text.size(); length += sizeof eight) {
    std::memcpy(&eight, text.data() + length, sizeof eight);
    if ((eight & 0x8080808080808080) != 0) break;
  }
  while (length < text.size() && is_ascii(text[length])) ++length;
  return length;
}

// A character with the marks that follow it.
std::string_view take_letter(std::string_view& text) {
  const std::string_view whole = text;
  take_character(text);
  for (std::string_view rest = text; whole[0] != '\0' && !rest.empty(); text = rest) {
    const utf8proc_category_t category = utf8proc_category(take_character(rest));
    if (category != UTF8PROC_CATEGORY_MN && category != UTF8PROC_CATEGORY_MC) break;
  }
  return whole.substr(0, whole.size() - text.size());
}

}  // namespace

bool is_ascii(std::string_view text) { return ascii_prefix(text) == text.size(); }

wchar_t take_character(std::string_view& text) {
  utf8proc_int32_t code = 0;
  const auto length = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
  text.remove_prefix(length > 0 ? length : 1);
  return length > 0 ? code : 0xFFFD;
}

void append_character(wchar_t code, std::string& out) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  out.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
}

bool is_utf8(std::string_view text) {
  for (utf8proc_int32_t code = 0; !text.empty();) {
    if (is_ascii(text[0])) {
      text.remove_prefix(ascii_prefix(text));
      continue;
    }
    const auto length = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
    if (length < 0) return false;
    text.remove_prefix(length);
  }
  return true;
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

void write_lower_case(std::string_view text, std::string& out) {
  if (is_ascii(text)) {
    out.assign(text);
    for (char& c : out) c = ascii_lower(c);
    return;
  }
  constexpr auto nfkc_casefold = static_cast<utf8proc_option_t>(
      UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  utf8proc_uint8_t* folded = nullptr;
  const auto length = utf8proc_map(bytes_of(text), std::ssize(text), &folded, nfkc_casefold);
  const std::unique_ptr<void, void (*)(void*)> owner(folded, std::free);
  if (length == UTF8PROC_ERROR_INVALIDUTF8) return write_lower_case(repaired(text), out);
  if (length < 0) throw std::bad_alloc();
  out.assign(reinterpret_cast<const char*>(folded), length);
}

std::string composed(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  utf8proc_uint8_t* bytes = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, decltype(&std::free)> owner(bytes, std::free);
  if (size == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

std::string lower_case(std::string_view text) {
  std::string lower;
  write_lower_case(text, lower);
  return lower;
}

void write_words(std::string_view text, std::string& out) {
  // Nothing composes across a space, so the plain words between accented ones take the short way.
  out.clear();
  for (std::size_t plain = 0; (plain = ascii_prefix(text)) < text.size();) {
    const std::size_t first = text.rfind(' ', plain) + 1;
    std::size_t end = text.find(' ', plain);
    while (end != text.npos && !is_ascii(text.substr(end, plain_bytes_worth_a_cut))) {
      end = text.find(' ', end + 1);
    }
    append_ascii_words(text.substr(0, first), out);
    append_any_words(text.substr(first, end - first), out);
    text.remove_prefix(std::min(end, text.size()));
  }
  append_ascii_words(text, out);
}

void write_words_and_pairs(std::string_view text, std::string& out) {
  write_words(text, out);
  if (out.find('\xE0') == out.npos && out.find('\xE1') == out.npos) return;  // Their first bytes.
  const std::string words = std::exchange(out, {});
  std::string_view previous;
  std::size_t run = 0;
  for (std::string_view rest = words; !rest.empty();) {
    std::string_view ahead = rest;
    const bool unspaced = is_unspaced_letter(take_character(ahead));
    if (unspaced != (run > 0)) out += '\0';
    run = unspaced ? run + 1 : 0;
    if (run > 2) out.append(1, '\0').append(previous);
    out += previous = take_letter(rest);
  }
}

std::string name_key(std::string_view name) {
  std::string key;
  write_words(name, key);
  std::erase(key, '\0');
  return key;
}

std::string shown(std::string_view text) {
  std::string quoted = "'";
  for (int count = 0; !text.empty() && count < 60; ++count) {
    const wchar_t code = take_character(text);
    const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    append_character(control ? L'?' : code, quoted);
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

}  // namespace amil::ops
