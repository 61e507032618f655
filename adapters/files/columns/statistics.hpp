// What the rows of all ranks hold. No split among threads or ranks changes any figure.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "adapters/files/text_list.hpp"
#include "ops/ranks/ranks.hpp"

namespace amil::files {

struct number_statistics {
  std::uint64_t present = 0;
  std::uint64_t nonzero = 0;
  bool whole = true;
  double range = 0;
  float mean = 0;
};

// For each column of a matrix in which NaN marks a missing cell.
std::vector<number_statistics> summarise_numbers(const ops::ranks& ranks,
                                                 std::span<const float> values, std::size_t width);

struct term_statistics {
  std::uint64_t present = 0;       // cells
  std::uint64_t distinct = 0;      // terms
  std::vector<std::string> terms;  // the most frequent, in alphabetical order
};

enum class term_kind : std::uint8_t { category, word };

// Terms in lower case: the whole cell, or each of its words.
void for_each_term(std::string_view cell, term_kind kind,
                   const std::function<void(std::string_view)>& visit);

// `wants_terms` sees the counts, and can spare the work of choosing terms.
term_statistics summarise_terms(const ops::ranks& ranks, const text_list& cells, term_kind kind,
                                const std::function<bool(const term_statistics&)>& wants_terms);

}  // namespace amil::files
