// Splits text into rows of cells, with the quoting of RFC 4180. Cells point into the text, and a
// reader can start at any row, which is what lets threads and ranks share one file.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace amil::files {

struct dialect {
  char separator = ' ';  // a space stands for any run of spaces and tabs
  char line_end = '\n';
  // Where ids may begin with # or %, such a line is no comment if it has this many cells.
  std::size_t marked_row_width = 0;
  bool verbatim = false;  // no quotes and no comments
};

// How many characters mark the line as a comment: # or % or // or ```. What a database's shell
// prints around a table counts as one too.
std::size_t comment_marks(std::string_view line);

class record_reader {
 public:
  enum class fault : std::uint8_t { none, open_quote, not_text };

  // `text` holds whole lines.
  record_reader(std::string_view text, const dialect& form, std::uint64_t first_line = 1);

  // Moves to the next row that starts before `stop`, past comments and blank rows. Returns false at
  // the end, and at a fault.
  bool next(std::size_t stop = std::string_view::npos);

  std::vector<std::string_view>& cells() { return cells_; }
  std::uint64_t line() const { return line_; }
  std::size_t start() const { return start_; }
  // Where the next row would start.
  std::size_t position() const { return at_; }
  std::uint64_t next_line() const { return next_line_; }
  fault found_fault() const { return fault_; }
  std::string_view explain_fault() const;

 private:
  bool skip_comment();
  bool split();
  bool take_quoted_cell();
  void take_plain_cell();
  void skip_blanks();
  bool at_line_end() const { return at_ == text_.size() || text_[at_] == form_.line_end; }
  bool is_blank(char c) const;
  std::size_t end_of_line() const;

  std::string_view text_;
  dialect form_;
  bool ascii_ = true;
  std::size_t at_ = 0;
  std::size_t start_ = 0;
  std::uint64_t line_ = 0;
  std::uint64_t next_line_;
  std::vector<std::string_view> cells_;
  std::deque<std::string> unescaped_;
  fault fault_ = fault::none;
};

}  // namespace amil::files
