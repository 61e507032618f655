// A table's cells in memory: floats for the columns that may be numbers, text for those that need
// it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "adapters/files/table.hpp"
#include "ops/runtime/buffer.hpp"

namespace amil::files {

class table_cells {
 public:
  enum class reading : std::uint8_t {
    skip,
    text,
    number,          // anything else is an error
    number_or_text,  // whichever most cells are
  };

  table_cells(const table& source, std::vector<reading> readings);

  const table& source() const { return source_; }
  bool is_numeric(std::size_t column) const { return numeric_[column]; }
  // Where a numeric column lies in a row of `numbers`. NaN marks a missing cell.
  std::size_t slot(std::size_t column) const { return slots_[column]; }
  std::size_t slot_count() const { return slot_columns_.size(); }
  ops::buffer<float>& numbers() { return numbers_; }

  // Reads those of `columns` whose text is not here yet.
  void load_texts(std::vector<std::size_t> columns);
  text_list& texts(std::size_t column) { return texts_[column].value(); }

 private:
  using cell_test = std::function<bool(std::string_view)>;

  std::vector<std::size_t> scan(std::span<const std::size_t> text_columns, bool with_numbers);
  void read_written_numbers(const std::vector<std::size_t>& columns);
  void convert(std::size_t column, char decimal_mark);
  [[noreturn]] void fail_at_first(std::size_t column, const cell_test& is_bad,
                                  std::string_view problem);

  const table& source_;
  std::vector<reading> readings_;
  std::vector<bool> numeric_;
  std::vector<std::size_t> slots_;
  std::vector<std::size_t> slot_columns_;
  ops::buffer<float> numbers_;
  std::vector<std::optional<text_list>> texts_;
};

}  // namespace amil::files
