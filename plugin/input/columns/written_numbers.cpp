#include "plugin/input/columns/written_numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>

#include "ops/runtime/parallel.hpp"
#include "ops/text/dates.hpp"
#include "ops/text/unicode.hpp"
#include "plugin/input/columns/amounts.hpp"
#include "plugin/input/columns/cell_parts.hpp"

namespace amil::input {
namespace {

class cell_parser {
 public:
  cell_parser(const source_table& table, const column_view& column, column_code& code)
      : table_(table), column_(column), code_(code) {}

  parsed_numbers numbers() {
    const std::vector<std::string> cells = table_.sample(column_);
    const char base = code_.multiples_of;
    const std::string unit = base == 0 ? settled_unit(cells) : base == in_bytes ? "bytes" : "";
    const char mark = decimal_mark(cells, unit);
    parsed_numbers out{1, ops::buffer<double>(table_.rows())};
    const std::string what = unit.empty() ? "a finite number" : "a number in " + ops::shown(unit);
    refuse(unlike_others(what), [&](std::size_t row, std::string_view cell) {
      auto value = mark == '.' && unit.empty() ? ops::plain_double(cell) : std::nullopt;
      if (!value && ops::is_missing(cell)) value = NAN;
      if (!value && unit.empty()) value = ops::written_double(cell, mark);
      if (!value)
        value = base == 0 ? value_in(unit, cell, mark) : value_of_multiple(base, cell, mark);
      out.values[row] = value.value_or(NAN);
      return !value;
    });
    return out;
  }

  parsed_numbers dates() {
    ops::buffer<double> by_day(table_.rows());
    ops::buffer<double> by_month(table_.rows());
    refuse(unlike_others("a date"), [&](std::size_t row, std::string_view cell) {
      const auto date = ops::read_date(cell);
      by_day[row] = date ? date->day_first : NAN;
      by_month[row] = date ? date->month_first : NAN;
      return !date && !ops::is_missing(cell) && !cell.starts_with("0000-00-00");
    });
    const char order = date_order(by_day, by_month);
    return {1, std::move(order == 'm' ? by_month : by_day)};
  }

  parsed_numbers vectors() {
    const std::size_t width = code_.fills.empty() ? usual_length() : code_.fills.size();
    parsed_numbers out{width, ops::buffer<double>(table_.rows() * width)};
    const auto is_bad = [&](std::size_t row, std::string_view cell) {
      thread_local std::vector<double> numbers;
      const bool read = read_vector(cell, numbers);
      if (ops::is_missing(cell) || (read && numbers.empty())) {
        std::fill_n(out.values.data() + row * width, width, NAN);
        return false;
      }
      if (!read || numbers.size() != width) return true;
      std::ranges::copy(numbers, out.values.data() + row * width);
      return false;
    };
    refuse(unlike_others(fmt::format("a whole vector of {} numbers", width)), is_bad);
    return out;
  }

 private:
  template <class Test>
  void refuse(std::string_view problem, Test is_bad) const {
    table_.refuse_first(column_, problem, [&](std::size_t row, std::string& scratch) {
      return is_bad(row, column_.text(row, scratch));
    });
  }

  // A model takes bare numbers to be in its unit, and no other unit for its own.
  std::string settled_unit(std::span<const std::string> cells) {
    std::string usual = usual_unit(cells);
    if (code_.fills.empty()) code_.unit = usual;
    return usual.empty() || code_.unit.empty() ? usual : code_.unit;
  }

  std::string unlike_others(std::string_view what) const {
    if (!code_.fills.empty()) return fmt::format("but the model needs {} there", what);
    return fmt::format(
        "which is not {} like its other cells. Correct it or leave it empty, or have the column "
        "read as a category or ignored",
        what);
  }

  static void vote(ops::decimal_votes& votes, std::string_view cell) {
    if (const auto read = read_amount(cell)) votes.add(read->number);
  }

  ops::decimal_votes votes_of_all_cells(bool& any_mark) const {
    std::array<std::uint64_t, 4> sums{};
    ops::parallel_blocks(table_.rows(), cells_per_task, [&](std::size_t first, std::size_t count) {
      ops::decimal_votes part;
      std::string scratch;
      for (std::size_t row = first; row < first + count; ++row) {
        const std::string_view cell = column_.text(row, scratch);
        if (std::ranges::any_of(cell, [](char c) { return c == '.' || c == ','; })) {
          vote(part, cell);
        }
      }
      const std::array own{part.point, part.comma, part.unsure_comma, part.numbers};
      for (std::size_t i = 0; i < own.size(); ++i) std::atomic_ref(sums[i]) += own[i];
    });
    table_.ranks().sum(sums);
    any_mark = sums[3] != 0;
    return {sums[0], sums[1], sums[2]};
  }

  char decimal_mark(std::span<const std::string> cells, std::string_view unit) {
    ops::decimal_votes votes;
    for (const std::string& cell : cells) vote(votes, cell);
    bool any_mark = true;
    if (votes.point + votes.comma == 0) votes = votes_of_all_cells(any_mark);
    if (!any_mark) return '.';
    const bool settled = votes.point + votes.comma != 0;
    // Prices have two decimals or none, so "$1,234" and "1.234 €" are no fractions.
    if (is_currency(unit) && !settled) {
      if (code_.decimal_mark == 0) code_.decimal_mark = votes.unsure_comma != 0 ? '.' : ',';
      return code_.decimal_mark;
    }
    const char stated = table_.given().decimal_mark;
    const char mark = votes.mark(settled ? votes : table_.decimal_votes(), 0)
                          .value_or(stated != 0 ? stated : code_.decimal_mark);
    if (mark == 0) {
      refuse("where the comma could mark decimals or thousands. Write it without a comma",
             [](std::size_t, std::string_view cell) { return cell.find(',') != cell.npos; });
    }
    return code_.decimal_mark = mark;
  }

  char date_order(const ops::buffer<double>& by_day, const ops::buffer<double>& by_month) {
    const auto only = [](const ops::buffer<double>& one, const ops::buffer<double>& other) {
      return [&](std::size_t row, std::string_view = {}) {
        return !std::isnan(one[row]) && std::isnan(other[row]);
      };
    };
    const auto only_by_day = only(by_day, by_month);
    const auto only_by_month = only(by_month, by_day);
    std::array<std::uint64_t, 2> votes{};
    for (std::size_t row = 0; row < table_.rows(); ++row) {
      votes[0] += only_by_day(row);
      votes[1] += only_by_month(row);
    }
    table_.ranks().sum(votes);
    if (votes[0] + votes[1] != 0) {
      const bool day_first = votes[0] >= votes[1];
      refuse("with day and month in another order than its other cells. Write dates as 2021-03-01",
             day_first ? only_by_month : only_by_day);
      return code_.date_order = day_first ? 'd' : 'm';
    }
    if (table_.given().date_order != 0) code_.date_order = table_.given().date_order;
    if (code_.date_order == 0) {
      refuse(
          "and no cell tells whether the day or the month comes first. State the date order, or "
          "write dates as 2021-03-01",
          [&](std::size_t row, auto) { return std::abs(by_day[row] - by_month[row]) > 0; });
    }
    return code_.date_order;
  }

  std::size_t usual_length() const {
    std::vector<std::size_t> lengths;
    std::vector<double> numbers;
    for (const std::string& cell : table_.sample(column_)) {
      if (read_vector(cell, numbers) && !numbers.empty()) lengths.push_back(numbers.size());
    }
    std::ranges::sort(lengths);
    // The lower median, so that one long cell among few does not size the whole column.
    return lengths.empty() ? 1 : lengths[(lengths.size() - 1) / 2];
  }

  const source_table& table_;
  const column_view& column_;
  column_code& code_;
};

}  // namespace

parsed_numbers parse_numbers(const source_table& table, const column_view& column,
                             column_code& code) {
  cell_parser parser(table, column, code);
  if (code.kind == AMIL_DATE) return parser.dates();
  return code.kind == AMIL_VECTOR ? parser.vectors() : parser.numbers();
}

}  // namespace amil::input
