// A host's column, checked once, and then read alike whatever its storage.
#pragma once

#include <amil/c/column.h>

#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>

namespace amil::input {

class column_view {
 public:
  // `argument` stands in messages for a column without a name.
  explicit column_view(const amil_column* given, const char* argument = "column");

  const amil_column& given() const { return given_; }
  const std::string& name() const { return name_; }
  std::size_t rows() const { return given_.rows; }
  // Numbers in a row.
  std::size_t width() const { return given_.width > 0 ? given_.width : 1; }
  bool is_text() const { return dictionary_ ? dictionary_->is_text() : storage() == AMIL_UTF8; }

  // False for a null or a NaN.
  bool present(std::size_t row) const;
  // A number is written in `scratch`, a whole one without a point. Empty if not present.
  std::string_view text(std::size_t row, std::string& scratch) const {
    if (storage() != AMIL_UTF8) return indirect_text(row, scratch);
    if (!valid(row)) return {};
    return {bytes() + offset(row), static_cast<std::size_t>(offset(row + 1) - offset(row))};
  }
  // Of a column that is not text: `width` numbers for each row, NaN where it is not present.
  void read(std::size_t first, std::size_t count, double* out) const;
  double number(std::size_t row) const;

 private:
  amil_storage storage() const { return given_.storage; }
  const char* bytes() const { return static_cast<const char*>(given_.values); }
  const char* place(std::size_t row) const {
    return bytes() + static_cast<std::int64_t>(row) * given_.stride;
  }
  std::int64_t offset(std::size_t row) const {
    return given_.offsets64 != nullptr ? given_.offsets64[row] : given_.offsets32[row];
  }
  bool valid(std::size_t row) const {
    const std::uint64_t bit = given_.validity_offset + row;
    return given_.validity == nullptr || (given_.validity[bit / 8] >> bit % 8 & 1) != 0;
  }
  double stored(std::size_t row) const;
  std::string_view indirect_text(std::size_t row, std::string& scratch) const;
  void check_offsets() const;
  void check_codes() const;
  [[noreturn]] void fail(std::string_view fault) const;

  amil_column given_;  // With its stride filled in.
  std::string name_;
  std::shared_ptr<const column_view> dictionary_;
};

}  // namespace amil::input
