#include "adapters/files/layouts/column_profile.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <mutex>
#include <set>
#include <unordered_set>

#include "adapters/files/collective.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

using hash_sketch = std::vector<std::uint64_t>;

// Gives a share to within about 0.02.
constexpr std::size_t sketch_size = 1024;
// Three numbers in a row often go up by one by chance.
constexpr std::size_t least_counted_rows = 4;

// 2021-03-01, 1/3/21 or 12:30:05, but not an IP address.
bool is_date_or_time(std::string_view cell) {
  const std::size_t mark = cell.find_first_of("-/:");
  return mark >= 1 && mark <= 4 && is_digit(cell[0]) && cell.size() >= 5 &&
         cell.find_first_not_of("0123456789-/:.+ TZAPM") == std::string_view::npos;
}

std::uint64_t hash_of_id(std::string_view cell) {
  return std::hash<std::string_view>()(
      cell.substr(0, cell.size() - (cell.ends_with(".0") ? 2 : 0)));
}

void keep_smallest(hash_sketch& hashes) {
  std::ranges::sort(hashes);
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
  hashes.resize(std::min(hashes.size(), sketch_size));
}

}  // namespace

std::optional<double> number_in(std::string_view cell) {
  if (const auto plain = plain_double(cell)) return plain;
  const auto by_point = written_double(cell, '.');
  return by_point ? by_point : written_double(cell, ',');
}

bool is_whole(std::string_view cell) {
  const auto number = plain_double(cell);
  return number && std::isfinite(*number) && *number == std::floor(*number);
}

column_profile::column_profile(std::span<const text_row> rows, std::size_t column) {
  std::unordered_set<std::string_view> seen;
  std::vector<double> numbers;
  std::size_t gaps = 0;
  std::size_t dates = 0;
  for (const text_row& row : rows) {
    const std::string_view cell = row[column];
    seen.insert(cell);
    if (is_missing(cell) || cell.starts_with('{')) {
      ++gaps;
    } else if (const auto number = number_in(cell); number && std::isfinite(*number)) {
      numbers.push_back(*number);
    } else {
      dates += is_date_or_time(cell);
    }
  }
  distinct = seen.size();
  all_distinct = distinct == rows.size();
  if (numbers.empty() || numbers.size() + gaps < rows.size()) {
    holds = 2 * (gaps + dates) >= rows.size() ? content::other : content::text;
    return;
  }
  least = std::ranges::min(numbers);
  most = std::ranges::max(numbers);
  has_fractions = std::ranges::any_of(numbers, [](double x) { return x != std::floor(x); });
  if (has_fractions || gaps != 0) return;
  holds = content::whole_numbers;
  ascends = std::ranges::is_sorted(numbers);
  counts_rows = ascends && all_distinct && rows.size() >= least_counted_rows &&
                most - least + 1 == static_cast<double>(rows.size());
}

std::size_t distinct_pairs(std::span<const text_row> rows,
                           std::pair<std::size_t, std::size_t> columns) {
  std::set<std::pair<std::string_view, std::string_view>> pairs;
  for (const text_row& row : rows) pairs.emplace(row[columns.first], row[columns.second]);
  return pairs.size();
}

shared_values::shared_values(std::span<const text_row> rows, std::size_t columns)
    : sketches_(columns) {
  for (std::size_t column = 0; column < columns; ++column) {
    for (const text_row& row : rows) sketches_[column].push_back(hash_of_id(row[column]));
    keep_smallest(sketches_[column]);
  }
}

shared_values::shared_values(const table& rows, std::size_t columns) : sketches_(columns) {
  std::vector<std::uint64_t> ceilings(columns, UINT64_MAX);
  std::mutex guard;
  for_each_piece(rows.ranks(), rows.pieces(), [&](std::size_t piece) {
    std::unique_lock lock(guard);
    const std::vector<std::uint64_t> below = ceilings;
    lock.unlock();
    std::vector<hash_sketch> own(columns);
    rows.scan(piece, [&](const table_row& row) {
      for (std::size_t column = 0; column < columns; ++column) {
        const std::uint64_t hash = hash_of_id(row.cells[column]);
        if (hash < below[column]) own[column].push_back(hash);
      }
    });
    std::ranges::for_each(own, keep_smallest);
    lock.lock();
    for (std::size_t column = 0; column < columns; ++column) {
      hash_sketch& all = sketches_[column];
      all.insert(all.end(), own[column].begin(), own[column].end());
      keep_smallest(all);
      if (all.size() == sketch_size) ceilings[column] = all.back();
    }
  });
  for (hash_sketch& sketch : sketches_) {
    text_row digits;
    for (const std::uint64_t hash : sketch) digits.push_back(std::to_string(hash));
    sketch.clear();
    for (const std::string& hash : gather_texts(rows.ranks(), std::move(digits))) {
      sketch.push_back(std::stoull(hash));
    }
    keep_smallest(sketch);
  }
}

double shared_values::between(std::size_t one, std::size_t other) const {
  hash_sketch either;
  std::ranges::set_union(sketches_[one], sketches_[other], std::back_inserter(either));
  keep_smallest(either);
  const auto both = std::ranges::count_if(either, [&](std::uint64_t hash) {
    return std::ranges::binary_search(sketches_[one], hash) &&
           std::ranges::binary_search(sketches_[other], hash);
  });
  return either.empty() ? 0 : static_cast<double>(both) / static_cast<double>(either.size());
}

}  // namespace amil::files
