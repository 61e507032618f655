#include "adapters/files/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "adapters/files/bytes/limits.hpp"
#include "adapters/files/collective.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {

std::optional<std::size_t> table_outline::find_column(std::string_view name_or_position) const {
  const auto exact = std::ranges::find(columns, name_or_position);
  if (exact != columns.end()) return exact - columns.begin();
  if (const auto position = canonical_integer(name_or_position)) {
    if (*position >= 1 && *position <= columns.size()) return *position - 1;
  }
  const std::string key = name_key(name_or_position);
  return key.empty() ? std::nullopt : find_key({{std::string_view(key)}});
}

std::optional<std::size_t> table_outline::find_key(std::span<const std::string_view> keys) const {
  text_row own(columns.size());
  std::ranges::transform(columns, own.begin(), name_key);
  for (const std::string_view key : keys) {
    const auto found = std::ranges::find(own, key);
    if (found != own.end()) return found - own.begin();
  }
  return std::nullopt;
}

table::table(input_file file, table_outline outline)
    : file_(std::move(file)), outline_(std::move(outline)) {
  if (width() > max_table_columns) {
    file_.fail(fmt::format("its {} columns are over the limit of {}. Save it as a sparse matrix.",
                           width(), max_table_columns));
  }
  outline_.declared_text.resize(width());
  outline_.declared_types.resize(width());
  std::map<std::string, int> uses;
  for (std::size_t index = 0; index < width(); ++index) {
    std::string& name = outline_.columns[index];
    if (name.empty()) name = fmt::format("column {}", index + 1);
    if (const int use = ++uses[name]; use > 1) name += fmt::format(" ({})", use);
  }
}

std::size_t table::column(std::string_view name_or_position, std::string_view flag) const {
  if (const auto found = outline_.find_column(name_or_position)) return *found;
  file_.fail(fmt::format("{} names {}, but the columns are {}.", flag, shown(name_or_position),
                         shown_list(outline_.columns)));
}

void table::set_pieces(std::span<const std::uint64_t> row_counts) {
  std::inclusive_scan(row_counts.begin(), row_counts.end(), std::back_inserter(starts_));
  rows_before_ = sum_before(ranks(), rows());
  total_rows_ = ranks().total(rows());
  if (total_rows_ * width() > max_declared_size(file_.size())) {
    file_.fail(
        fmt::format("its {} rows and {} columns make over {} cells, nearly all of them empty. "
                    "Save the attributes as a sparse matrix.",
                    total_rows_, width(), max_declared_size(file_.size())));
  }
}

void table::scan_all(const row_visitor& visit) const {
  for_each_piece(ranks(), pieces(), [&](std::size_t piece) { scan(piece, visit); });
}

text_list table::texts_of(std::size_t column) const {
  return std::move(texts_of({&column, 1}, {&column, 1}, [](const table_row&) {}).front());
}

std::vector<text_list> table::texts_of(std::span<const std::size_t> columns,
                                       std::span<const std::size_t> wanted,
                                       const row_visitor& also) const {
  const auto read_piece = [&](std::size_t piece, std::span<text_list> own) {
    scan_columns(piece, wanted, [&](const table_row& row) {
      also(row);
      for (std::size_t i = 0; i < own.size(); ++i) own[i].push_back(row.cells[columns[i]]);
    });
  };
  std::vector<text_list> texts;
  together(ranks(), [&] {
    texts = ops::collect_texts(columns.size(), pieces(), read_piece,
                               std::bind_front(for_each_piece, ops::ranks()));
  });
  return texts;
}

ops::buffer<double> table::numbers_of(std::size_t stored_column) const {
  ops::buffer<double> numbers(rows());
  ops::parallel_for(pieces(), [&](std::size_t piece) {
    copy_numbers(piece, stored_column, numbers.data() + start_of(piece));
  });
  return numbers;
}

void table::fail(std::uint64_t place, std::string_view message) const {
  throw error(fmt::format("{}:{}: {}", file_.name(), line_at(place), message));
}

void table::fail_at_row(std::uint64_t row,
                        const std::function<std::string(const table_row&)>& message) const {
  together(ranks(), [&] {
    if (row < rows_before_ || row - rows_before_ >= rows()) return;
    const std::uint64_t index = row - rows_before_;
    scan(std::ranges::upper_bound(starts_, index) - starts_.begin() - 1, [&](const table_row& met) {
      if (met.index == index) fail(met.place, message(met));
    });
  });
  file_.fail("it changed while it was being read.");
}

bool is_none(std::string_view choice) { return lower_case(choice) == "none"; }

}  // namespace amil::files
