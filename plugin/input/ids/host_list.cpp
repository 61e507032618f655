#include "plugin/input/ids/host_list.hpp"

#include <cmath>

#include "ops/runtime/parallel.hpp"
#include "ops/text/unicode.hpp"

namespace amil::input {

host_list::host_list(const ops::ranks& team, const char* title, std::uint64_t count,
                     const amil_edges* edges, const amil_vertices* vertices)
    : ranks(team),
      name(title != nullptr   ? title
           : edges != nullptr ? "the edges"
                              : "the attributes"),
      rows(count),
      rows_before(sum_before(team, count)),
      total_rows(team.total(count)) {
  identity.edges = edges;
  identity.vertices = vertices;
}

void host_list::fail(amil_remedy remedy, const std::string& cause, std::int64_t row) const {
  amil_id_fault fault = identity;
  fault.remedy = remedy;
  fault.row = row;
  throw id_failure(row < 0 ? name : fmt::format("row {} of {}", row, name), cause, fault);
}

void host_list::fail_at_first(std::size_t row, amil_remedy remedy,
                              const std::function<std::string()>& cause) const {
  const std::uint64_t first = smallest_of(ranks, row < rows ? rows_before + row : total_rows);
  if (first == total_rows) return;
  std::vector<std::string> causes;
  if (row < rows) causes.push_back(cause());
  fail(remedy, gather_texts(ranks, causes).front(), static_cast<std::int64_t>(first));
}

column_view host_list::column(const amil_column* given, const char* argument) const {
  column_view view(given, argument);
  if (view.rows() == rows && view.width() == 1) return view;
  throw failure(AMIL_INVALID_INPUT, "In {}: the column {} needs one value for each of {} rows.",
                name, ops::shown(view.name()), rows);
}

column_view host_list::id_column(const amil_column* given, const char* argument) const {
  column_view view = column(given, argument);
  const amil_column* dictionary = view.given().dictionary;
  const amil_storage storage = dictionary != nullptr ? dictionary->storage : view.given().storage;
  const double exact = storage == AMIL_FLOAT32 ? 0x1p24 : 0x1p53;
  const auto is_rounded = [&](std::size_t row) { return std::abs(view.number(row)) >= exact; };
  const std::size_t row = storage <= AMIL_FLOAT64 ? first_where(rows, is_rounded) : rows;
  fail_at_first(row, AMIL_NO_REMEDY, [&] {
    return fmt::format("the id {} is a float too large to be exact. Pass integers or text.",
                       view.number(row));
  });
  return view;
}

std::size_t first_where(std::size_t count, const std::function<bool(std::size_t)>& test) {
  return ops::parallel_find(count, [&](std::size_t first, std::size_t length) {
    std::size_t i = 0;
    while (i < length && !test(first + i)) ++i;
    return i;
  });
}

}  // namespace amil::input
