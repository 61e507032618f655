#include "plugin/input/columns/source_table.hpp"

#include <set>

#include "ops/ranks/texts.hpp"
#include "ops/runtime/hash.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/text/unicode.hpp"
#include "plugin/abi/structs.hpp"

namespace amil::input {

source_table::source_table(const amil_table* given, const ops::ranks& team)
    : given_(abi::read_struct(given, "table")),
      type_(given_.type != nullptr ? given_.type : ""),
      ranks_(team),
      rows_before_(ops::sum_before(team, rows())),
      total_rows_(team.total<std::uint64_t>(rows())) {
  if (given_.column_count > 0) abi::required(given_.columns, "table->columns");
  if (given_.choice_count > 0) abi::required(given_.choices, "table->choices");
  std::set<std::string> names;
  for (std::size_t index = 0; index < given_.column_count; ++index) {
    const std::string unnamed = fmt::format("column {}", index + 1);
    const column_view& column = columns_.emplace_back(given_.columns[index], unnamed.c_str());
    if (column.rows() != rows()) {
      throw failure(AMIL_INVALID_INPUT, "The column {} has {} rows, but its table has {}.",
                    ops::shown(column.name()), column.rows(), rows());
    }
    if (!names.insert(column.name()).second) {
      throw failure(AMIL_INVALID_INPUT, "Two columns are named {}. Rename one.",
                    ops::shown(column.name()));
    }
  }
  check_same_on_all_ranks();
}

// Otherwise the ranks would wait for each other in different places.
void source_table::check_same_on_all_ranks() const {
  std::string outline = type_;
  for (const column_view& column : columns_) {
    outline += fmt::format("\n{} {} {} {}", column.name(), static_cast<int>(column.given().kind),
                           column.is_text(), column.width());
  }
  if (!ranks_.any(ops::broadcast(ranks_, outline) != outline)) return;
  throw failure(AMIL_INVALID_INPUT, "The ranks' tables must have the same columns, in one order.");
}

std::vector<std::size_t> source_table::sampled_rows(std::uint64_t count) const {
  // One at random from each stretch, since a fixed step could fall in with a period of the data.
  const std::uint64_t step = std::max<std::uint64_t>(1, ops::ceil_div(total_rows_, count));
  std::vector<std::size_t> chosen;
  for (auto start = rows_before_ / step * step; start < rows_before_ + rows(); start += step) {
    const std::uint64_t row = start + (step > 1 ? (ops::row_salt(start) >> 1) % step : 0);
    if (row - rows_before_ < rows()) chosen.push_back(row - rows_before_);
  }
  return chosen;
}

std::vector<std::string> source_table::sample(const column_view& column) const {
  constexpr std::size_t enough = 250;
  std::string scratch;
  for (std::uint64_t count = 1000;; count *= 8) {
    std::vector<std::string> cells;
    for (const std::size_t row : sampled_rows(count)) {
      const std::string_view cell = ops::trimmed(column.text(row, scratch));
      if (!ops::is_missing(cell)) cells.emplace_back(cell);
    }
    cells = ops::gather_texts(ranks_, std::move(cells));
    if (cells.size() >= enough || count >= total_rows_) return cells;
  }
}

const ops::decimal_votes& source_table::decimal_votes() const {
  std::call_once(voted_, [this] {
    for (const column_view& column : columns_) {
      if (column.width() > 1) continue;
      ops::decimal_votes own;
      for (const std::string& cell : sample(column)) own.add(cell);
      if (own.numbers <= own.others) continue;
      votes_.point += own.point;
      votes_.comma += own.comma;
    }
  });
  return votes_;
}

std::string source_table::place_of(std::uint64_t row) const {
  amil_error place{};
  if (given_.locate != nullptr) given_.locate(given_.context, row, &place);
  place.message[sizeof place.message - 1] = '\0';
  if (place.message[0] != '\0') return place.message;
  return fmt::format("Row {}{}", row, type_.empty() ? "" : " of the type " + ops::shown(type_));
}

void source_table::refuse_first(
    const column_view& column, std::string_view problem,
    const std::function<bool(std::size_t, std::string&)>& is_bad) const {
  const std::size_t own = ops::parallel_find(rows(), [&](std::size_t first, std::size_t count) {
    std::string scratch;
    std::size_t i = 0;
    while (i < count && !is_bad(first + i, scratch)) ++i;
    return i;
  });
  const std::uint64_t row =
      ops::smallest_of(ranks_, own < rows() ? rows_before_ + own : total_rows_);
  if (row == total_rows_) return;
  std::vector<std::string> cells;
  if (std::string scratch; own < rows()) {
    cells.push_back(column.width() > 1 ? "a vector" : ops::shown(column.text(own, scratch)));
  }
  cells = ops::gather_texts(ranks_, std::move(cells));
  throw failure(AMIL_INVALID_INPUT, "{}: column {} holds {}, {}.", place_of(row),
                ops::shown(column.name()), cells[0], problem);
}

}  // namespace amil::input
