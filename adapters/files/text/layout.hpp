// Finds the separator, the title and the header of a text file from its first lines.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "adapters/files/bytes/input_file.hpp"
#include "adapters/files/text/text_table.hpp"

namespace amil::files {

// The first rows, before it is known which of them is a header.
class first_rows {
 public:
  struct row {
    text_row cells;
    std::uint64_t offset = 0;
    std::uint64_t line = 0;
  };

  // Rows of an edge list may lack their last cells.
  first_rows(const input_file& file, bool ragged);

  char separator() const { return form_.separator; }
  std::size_t width() const { return width_; }
  // From the first row that is no title.
  std::span<const row> rows() const { return std::span(rows_).subspan(titles_); }
  std::span<const row> titles_and_rows() const { return rows_; }
  // Whether most of the rows after the first hold a number in this column.
  bool numeric_below(std::size_t column) const;
  // The cells of each comment above the rows, and of a title just above them.
  const std::vector<text_row>& comments() const { return comments_; }
  text_row last_title() const { return titles_ == 0 ? text_row{} : rows_[titles_ - 1].cells; }

  void skip_titles(std::size_t count) { titles_ += count; }
  // Makes one of `titles_and_rows` the first row, and the table at least as wide.
  void start_at(std::size_t index);
  // Forgets it and the titles, and finds the width without them.
  void drop_first_row();
  // `header` is the first row if `takes_row`, and otherwise comes from above the rows or is empty.
  text_layout layout(std::string_view kind, text_row header, bool takes_row) const;

 private:
  void sample(std::size_t most = SIZE_MAX);
  void choose_separator();
  void choose_width();
  void read_comments();
  void allow_marked_ids();
  void find_marked_edges();
  bool resembles_rows_below(std::size_t index) const;
  bool sets_width(std::size_t index) const;
  bool is_title(std::size_t index) const;
  void find_titles();
  std::size_t required_cells() const;

  input_file file_;
  bool ragged_;
  dialect form_;
  std::uint64_t offset_ = 0;
  std::uint64_t line_ = 1;
  std::vector<row> rows_;
  row after_;  // where the rows that were not sampled begin
  std::vector<text_row> comments_;
  std::size_t width_ = 0;
  std::size_t titles_ = 0;
};

// Without the empty cells at its end.
std::size_t filled_width(const text_row& cells);
// A line feed, or the lone carriage return of old Macs.
char line_end_of(std::string_view text);
// Without their line ends.
std::vector<std::string_view> lines_of(std::string_view text);

}  // namespace amil::files
