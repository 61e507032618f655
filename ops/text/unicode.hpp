// Text as people mean it: whatever its letter case, and however its accents were composed.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace amil::ops {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_ascii(char c) { return static_cast<std::uint8_t>(c) < 0x80; }
constexpr char ascii_lower(char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; }
bool is_ascii(std::string_view text);

// Takes one character off `text`. A byte that is not UTF-8 gives U+FFFD.
wchar_t take_character(std::string_view& text);
void append_character(wchar_t code, std::string& out);
bool is_utf8(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);

inline std::string_view trimmed(std::string_view text) {
  const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

// Unicode's NFC. macOS writes an accent apart from its letter, and most others write them as one.
std::string composed(std::string_view text);

// Unicode's NFKC with case folding. The result is UTF-8, even if `text` is not.
std::string lower_case(std::string_view text);
void write_lower_case(std::string_view text, std::string& out);

// Chinese and Japanese put no spaces between words, so each character counts as one.
constexpr bool is_word_by_itself(wchar_t code) { return code >= 0x3040 && code <= 0x9FFF; }

// Nor do Thai, Lao, Tibetan, Burmese and Khmer, whose words have several letters each.
constexpr bool is_unspaced_letter(wchar_t code) {
  return (code >= 0x0E00 && code <= 0x109F) || (code >= 0x1780 && code <= 0x17FF);
}

// The runs of letters, marks and digits, in lower case, with one or more nulls between them.
void write_words(std::string_view text, std::string& out);
// The same, but unspaced letters give their overlapping pairs, each letter with its marks. Only a
// dictionary could find their words, and texts that share words share pairs.
void write_words_and_pairs(std::string_view text, std::string& out);

// Calls visit(term) for what stands between nulls. Eight bytes can be read from any place in a
// term.
template <class Visit>
void for_each_term(std::string& written, Visit visit) {
  const std::size_t size = written.size();
  written.append(8, '\0');
  const char* const end = written.data() + size;
  for (const char* at = written.data(); at < end; ++at) {
    if (*at == '\0') continue;
    const std::string_view term(at);
    visit(term);
    at += term.size();
  }
}

// Without case, spaces or punctuation, so that "Node ID" equals "node_id".
std::string name_key(std::string_view name);

// In quotes, shortened and without control characters, for a message.
std::string shown(std::string_view text);
std::string shown_list(std::span<const std::string> texts);

}  // namespace amil::ops
