#include "adapters/files/text/records.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "adapters/files/bytes/text_encoding.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {

namespace {

// "(3 rows)" or "(1 row affected)", with which the shells of databases end a table.
bool is_row_count(std::string_view line) {
  if (line.size() < 2 || line[0] != '(' || !is_digit(line[1])) return false;
  line.remove_prefix(std::min(line.find_first_not_of("(0123456789"), line.size()));
  return std::ranges::any_of(std::array{" row)", " rows)", " row affected)", " rows affected)"},
                             [&](const char* rest) { return line.starts_with(rest); });
}

}  // namespace

std::size_t comment_marks(std::string_view line) {
  const bool marked = line.starts_with('#') || line.starts_with('%') || line.starts_with("// ") ||
                      line.starts_with("```") || line.starts_with("+--") || is_row_count(line);
  return marked ? std::min(line.find_first_not_of(line[0]), line.size()) : 0;
}

record_reader::record_reader(std::string_view text, const dialect& form, std::uint64_t first_line)
    : text_(text), form_(form), next_line_(first_line) {
  std::uint8_t highest = 0;  // NUL wraps around to the top
  for (const char c : text) highest = std::max(highest, static_cast<std::uint8_t>(c - 1));
  ascii_ = highest < 0x7F;
}

bool record_reader::next(std::size_t stop) {
  while (at_ < std::min(stop, text_.size())) {
    start_ = at_;
    line_ = next_line_;
    const bool comment = skip_comment();
    if (!comment && !split()) return false;
    at_ = std::min(at_ + 1, text_.size());
    ++next_line_;
    if (comment || std::ranges::all_of(cells_, &std::string_view::empty)) continue;
    const std::string_view row = text_.substr(start_, at_ - start_);
    if (ascii_ || (is_utf8(row) && row.find('\0') == std::string_view::npos)) return true;
    fault_ = fault::not_text;
    return false;
  }
  return false;
}

std::string_view record_reader::explain_fault() const {
  return fault_ == fault::open_quote
             ? "a quote opens here and no quote closes the cell. Write a quote in a cell as \"\"."
             : not_utf8;
}

bool record_reader::is_blank(char c) const {
  return c == ' ' || (c == '\t' && form_.separator != '\t') || (c == '\r' && form_.line_end != c);
}

void record_reader::skip_blanks() {
  while (at_ < text_.size() && is_blank(text_[at_])) ++at_;
}

std::size_t record_reader::end_of_line() const {
  return std::min(text_.find(form_.line_end, at_), text_.size());
}

bool record_reader::skip_comment() {
  skip_blanks();
  const std::size_t marks = comment_marks(text_.substr(at_));
  if (marks == 0 || form_.verbatim) return false;
  const std::size_t first = at_;
  const std::size_t end = end_of_line();
  // Words have spaces between them too, so there only a mark that is joined to an id can begin a
  // row.
  const bool joined = marks == 1 && end > first + 1 && !is_blank(text_[first + 1]);
  if (form_.marked_row_width != 0 && (joined || form_.separator != ' ')) {
    const bool is_row = split() && cells_.size() == form_.marked_row_width;
    at_ = first;
    next_line_ = line_;
    fault_ = fault::none;
    if (is_row) return false;
  }
  at_ = end;
  return true;
}

bool record_reader::split() {
  cells_.clear();
  unescaped_.clear();
  const bool spaced = form_.separator == ' ';
  while (true) {
    skip_blanks();
    if (spaced && at_line_end()) return true;
    const char first = at_ < text_.size() ? text_[at_] : '\0';
    if (spaced && cells_.size() >= 2 && (first == '#' || first == '{') && !form_.verbatim) {
      // A remark, or the dictionary that NetworkX writes after an edge.
      const std::size_t end = end_of_line();
      if (first == '{') cells_.push_back(trimmed(text_.substr(at_, end - at_)));
      at_ = end;
      return true;
    }
    if (first != '"' || form_.verbatim || !take_quoted_cell()) {
      if (fault_ != fault::none) return false;
      take_plain_cell();
    }
    if (at_line_end()) return true;
    if (!spaced) ++at_;
  }
}

void record_reader::take_plain_cell() {
  const char* const first = text_.data() + at_;
  const char* const last = text_.data() + text_.size();
  const char separator = form_.separator;
  const char other = separator == ' ' ? '\t' : separator;
  const char line_end = form_.line_end;
  const char* end = first;
  // Sixteen bytes at a time: a loop over bytes mispredicts at the end of each cell.
  using bytes [[gnu::vector_size(16)]] = char;
  for (bytes next; last - end >= std::ptrdiff_t{sizeof next}; end += sizeof next) {
    std::memcpy(&next, end, sizeof next);
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(
        (next == separator) | (next == other) | (next == line_end));
    if ((low | high) == 0) continue;
    end += (std::countr_zero(low) + (low == 0 ? std::countr_zero(high) : 0)) / 8;
    break;
  }
  while (end != last && *end != separator && *end != other && *end != line_end) ++end;
  at_ = end - text_.data();
  while (end != first && is_blank(end[-1])) --end;
  cells_.emplace_back(first, end - first);
}

// Returns false for a cell that merely begins with a quotation: "Hello" she said.
bool record_reader::take_quoted_cell() {
  const std::size_t open = at_;
  std::size_t close = text_.find('"', open + 1);
  bool doubled = false;
  while (close != std::string_view::npos && text_.substr(close + 1).starts_with('"')) {
    doubled = true;
    close = text_.find('"', close + 2);
  }
  if (close == std::string_view::npos) {
    fault_ = fault::open_quote;
    return false;
  }
  std::string_view cell = text_.substr(open + 1, close - open - 1);
  const auto lines = std::ranges::count(cell, form_.line_end);
  at_ = close + 1;
  skip_blanks();
  if (!at_line_end() &&
      (form_.separator == ' ' ? at_ == close + 1 : text_[at_] != form_.separator)) {
    if (lines != 0) fault_ = fault::open_quote;
    at_ = open;
    return false;
  }
  if (doubled) {
    std::string& single = unescaped_.emplace_back();
    for (std::size_t i = 0; i < cell.size(); i += cell[i] == '"' ? 2 : 1) single += cell[i];
    cell = single;
  }
  next_line_ += lines;
  cells_.push_back(cell);
  return true;
}

}  // namespace amil::files
