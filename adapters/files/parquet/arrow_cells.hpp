// Arrow's many types as a table's few: integers, floats, text, and lists of those.
#pragma once

#include <arrow/array.h>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace amil::files {

using arrow_array = std::shared_ptr<arrow::Array>;

// Not maps, structs, or lists within lists.
bool has_plain_form(const arrow::DataType& type);
// int64, float, double or utf8, or a list of one of them. Dates and decimals become text.
arrow_array in_plain_form(arrow_array array);

// Reads one column of a table from an array in plain form.
class arrow_cells {
 public:
  // A list gives its item `item` or, without one, all its items as tags.
  arrow_cells(const arrow::Array& array, std::optional<std::size_t> item);

  bool holds_numbers() const {
    return values_.type_id() != arrow::Type::STRING && (list_ == nullptr || item_);
  }
  // NaN if it is missing.
  double number(std::int64_t row) const;
  // Empty if it is missing. Valid until the next call.
  std::string_view text(std::int64_t row);

 private:
  // In `values_`, or nothing for a missing cell.
  std::optional<std::int64_t> place_of(std::int64_t row) const;
  std::string_view text_at(std::int64_t place);

  const arrow::ListArray* list_;
  const arrow::Array& values_;
  std::optional<std::size_t> item_;
  std::array<char, 32> digits_{};
  std::string tags_;
};

}  // namespace amil::files
