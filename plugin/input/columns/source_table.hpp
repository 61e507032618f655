// A host's table, as one rank's share of the rows. All ranks call its functions together, and no
// split among threads or ranks changes what they return.
#pragma once

#include <amil/c/attributes.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "ops/ranks/ranks.hpp"
#include "ops/text/numbers.hpp"
#include "plugin/input/columns/column_view.hpp"

namespace amil::input {

// Rows in a task that does some tens of nanoseconds of work on each.
constexpr std::size_t cells_per_task = 4096;

class source_table {
 public:
  source_table(const amil_table* given, const ops::ranks& team);

  const amil_table& given() const { return given_; }
  const std::string& type() const { return type_; }
  const std::vector<column_view>& columns() const { return columns_; }
  const ops::ranks& ranks() const { return ranks_; }
  std::size_t rows() const { return given_.rows; }
  std::uint64_t total_rows() const { return total_rows_; }

  // This rank's among about `count` rows that are spread over the whole table.
  std::vector<std::size_t> sampled_rows(std::uint64_t count) const;
  // Up to some thousand cells that are not missing, trimmed.
  std::vector<std::string> sample(const column_view& column) const;
  // What a sample of each numeric column says of the decimal mark.
  const ops::decimal_votes& decimal_votes() const;

  // Calls `is_bad` for every row, from several threads, unless it returns true. Then it throws, on
  // all ranks, for the first such row: "PLACE: column NAME holds CELL, `problem`."
  void refuse_first(const column_view& column, std::string_view problem,
                    const std::function<bool(std::size_t row, std::string& scratch)>& is_bad) const;

 private:
  void check_same_on_all_ranks() const;
  std::string place_of(std::uint64_t row) const;

  amil_table given_;
  std::string type_;
  std::vector<column_view> columns_;
  ops::ranks ranks_;
  std::uint64_t rows_before_;
  std::uint64_t total_rows_;
  mutable std::once_flag voted_;
  mutable ops::decimal_votes votes_;
};

}  // namespace amil::input
