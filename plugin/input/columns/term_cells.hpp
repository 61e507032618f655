// A column of categories, text or tags. The text is read once, into numbers of terms.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "plugin/input/columns/schema.hpp"
#include "plugin/input/columns/source_table.hpp"
#include "plugin/input/columns/term_counts.hpp"

namespace amil::input {

class term_cells {
 public:
  term_cells(const source_table& table, const column_view& column, const column_code& code,
             schema_origin rules);

  // Over all ranks.
  std::uint64_t present() const { return present_; }
  std::uint64_t occurrences() const { return occurrences_; }

  // Merges the counts of all threads and ranks. Returns the number of distinct terms.
  std::uint64_t count_distinct();
  // After that: the most frequent, in alphabetical order.
  std::vector<std::string> vocabulary(bool drop_rare) const;

  // Numbers the terms by their position in `known`, and drops the others, whose count it returns.
  std::uint64_t keep(const std::vector<std::string>& known);
  // After that: ascending, with repeats.
  std::span<const std::uint32_t> terms(std::size_t row) const {
    const block& part = blocks_[row / block_rows];
    const std::size_t i = row % block_rows;
    return {part.terms.data() + part.starts[i], part.terms.data() + part.starts[i + 1]};
  }
  bool present(std::size_t row) const {
    return blocks_[row / block_rows].present[row % block_rows];
  }

 private:
  static constexpr std::size_t block_rows = 1024;

  struct block {
    std::size_t counter = 0;  // Whose numbers `terms` are at first.
    std::vector<std::uint32_t> terms;
    std::vector<std::size_t> starts{0};
    std::vector<bool> present;
  };

  const ops::ranks& ranks_;
  std::vector<block> blocks_;
  std::deque<term_counts> counters_;  // One for each task that ran beside another.
  std::vector<term_counts> totals_;   // Each term is in one of them, on one rank.
  std::uint64_t present_ = 0;
  std::uint64_t occurrences_ = 0;
};

}  // namespace amil::input
