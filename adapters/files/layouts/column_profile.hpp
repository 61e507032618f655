// What the values of a column say about its role: whether it could hold ids, and whose.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "adapters/files/table.hpp"

namespace amil::files {

// Under either decimal mark.
std::optional<double> number_in(std::string_view cell);
// Also 7.0, as pandas and NumPy write it.
bool is_whole(std::string_view cell);

// Of a table's first rows.
struct column_profile {
  enum class content : std::uint8_t { whole_numbers, text, other };  // fractions, dates, gaps

  column_profile(std::span<const text_row> rows, std::size_t column);

  bool could_hold_ids() const { return holds != content::other; }

  content holds = content::other;
  bool has_fractions = false;
  bool counts_rows = false;  // goes up by one
  bool ascends = false;      // never goes down
  bool all_distinct = false;
  std::size_t distinct = 0;
  double least = 0;  // of the numbers
  double most = 0;
};

std::size_t distinct_pairs(std::span<const text_row> rows,
                           std::pair<std::size_t, std::size_t> columns);

// The share of their values that two columns have in common (Jaccard's index). The two ends of the
// edges draw on the same vertices, which sets them apart from counters, kinds and times.
class shared_values {
 public:
  // From the first rows.
  shared_values(std::span<const text_row> rows, std::size_t columns);
  // From all rows, since the first of a large or sorted file tell little. Every rank calls it.
  shared_values(const table& rows, std::size_t columns);

  double between(std::size_t one, std::size_t other) const;

 private:
  // The smallest hashes of each column are a uniform sample of its distinct values.
  std::vector<std::vector<std::uint64_t>> sketches_;
};

}  // namespace amil::files
