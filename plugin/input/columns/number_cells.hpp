// A column of numbers, dates or vectors. Stored numbers are read where they lie.
#pragma once

#include <cstdint>

#include "plugin/input/columns/written_numbers.hpp"

namespace amil::input {

class number_cells {
 public:
  // Throws for a cell that is not of `code.kind`, or is not finite as a float.
  number_cells(const source_table& table, const column_view& column, column_code& code);

  std::size_t width() const { return width_; }
  // Over all ranks.
  std::uint64_t present() const { return present_; }
  std::uint64_t non_zeros() const { return non_zeros_; }
  bool present(std::size_t row) const { return column_.present(row); }  // Of stored numbers.
  // `width` numbers for each row, NaN for a missing cell. A date is in seconds since 1970.
  void read(std::size_t first, std::size_t count, double* out) const;
  // The host's own floats, if they are a matrix that training can read in place; or null.
  const float* as_matrix() const;

  // Integers that do not repeat, though they would have many times had they been measured.
  bool is_serial(bool named_like_an_id) const;
  // Sets the fills and the offsets.
  void fit(column_code& code) const;

 private:
  void survey();
  void survey_matrix();
  bool is_bad(std::size_t row) const;

  const source_table& table_;
  const column_view& column_;
  ops::buffer<double> parsed_;
  std::size_t width_;
  double ticks_per_second_ = 1;
  double seconds_per_tick_ = 1;
  std::uint64_t present_ = 0;
  std::uint64_t non_zeros_ = 0;
  std::uint64_t fractions_ = 0;
  std::uint64_t faults_ = 0;
  double range_ = 0;
};

}  // namespace amil::input
