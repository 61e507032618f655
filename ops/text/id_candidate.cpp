#include "ops/text/id_candidate.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "ops/text/column_names.hpp"
#include "ops/text/numbers.hpp"

namespace amil::ops {

id_candidate::id_candidate(std::string_view column_name, std::span<const std::string> cells)
    : name(column_name), key(name_key(name)), counts_rows(true) {
  const auto first = cells.empty() ? std::nullopt : canonical_integer(cells[0]);
  for (std::size_t row = 0; row < cells.size(); ++row) {
    counts_rows &= first && canonical_integer(cells[row]) == *first + row;
    if (!looks_numeric(cells[row])) continue;
    numbers = true;
    if (cells[row].find_first_of(".,") == std::string::npos) continue;
    floats = true;
    const double value = plain_double(cells[row]).value_or(NAN);
    fractions |= value != std::floor(value);
  }
  const std::size_t values =
      std::unordered_set<std::string_view>(cells.begin(), cells.end()).size();
  distinct = values == cells.size();
  mostly_distinct = 2 * values > cells.size();
}

std::size_t id_candidate::name_rank() const {
  if (name.find(":ID") != std::string::npos) return 0;
  return 1 + std::ranges::find(id_names, key) - id_names.begin();
}

bool id_candidate::named_id() const { return name_rank() <= id_names.size(); }

std::optional<std::size_t> likeliest_id_column(std::span<const id_candidate> columns) {
  if (columns.empty()) return std::nullopt;
  const auto named = std::ranges::min_element(columns, {}, &id_candidate::name_rank);
  if (named->named_id()) return named - columns.begin();
  const id_candidate& first = columns.front();
  if (first.could_be_ids() && !first.numbers) return 0;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (is_id_like_name(columns[i].name) && !columns[i].is_index() && columns[i].could_be_ids())
      return i;
  }
  if (first.distinct && !first.floats) return 0;
  const auto name = std::ranges::find(columns, "name", &id_candidate::key);
  if (name != columns.end()) return name - columns.begin();
  // A few repeats are a fault in the ids, and get an error later. Many are a measurement.
  return first.mostly_distinct && !first.floats ? std::optional<std::size_t>(0) : std::nullopt;
}

}  // namespace amil::ops
