// Edges that hold the row numbers of a matrix, or of a table without ids.
#include <cmath>

#include "ops/text/numbers.hpp"
#include "ops/text/unicode.hpp"
#include "plugin/input/ids/id_space.hpp"

namespace amil::input {
namespace {

// Row numbers may also be written 007 or 7e0. As ids, those differ from 7.
std::optional<std::uint32_t> row_number(std::string_view id) {
  const auto real = ops::plain_double(id);
  if (!real || !(*real >= 0 && *real <= AMIL_MAX_VERTICES) || *real != std::floor(*real)) return {};
  return static_cast<std::uint32_t>(*real);
}

using stray_explainer = std::function<std::string(std::string_view id)>;

// Throws at the first edge with an end that is no number in the range.
void refuse_strays(const id_space& space, const number_range& valid, amil_remedy remedy,
                   const stray_explainer& explain) {
  for (const end_column* some : space.ends) {
    const host_list& edges = some->edges();
    const auto stray_in = [&](std::size_t row) -> std::optional<std::string> {
      std::string scratch;
      for (const end_column* end : space.ends) {
        if (&end->edges() != &edges) continue;
        const std::string_view id = end->given().text(row, scratch);
        if (!valid.has(row_number(id).value_or(valid.end))) return std::string(id);
      }
      return std::nullopt;
    };
    const std::size_t row = first_where(edges.rows, [&](auto i) { return !!stray_in(i); });
    edges.fail_at_first(row, remedy, [&] { return explain(stray_in(row).value_or("")); });
  }
}

[[noreturn]] void refuse_other_ids(const id_space& space, const vertex_list* table) {
  refuse_strays(space, {0, ~std::uint32_t{0}}, AMIL_NO_REMEDY, [&](std::string_view id) {
    return fmt::format(
        "the id {} is no row number, {}", ops::shown(id),
        table != nullptr
            ? fmt::format("and {} has no ids. Number the vertices by its rows, or give the "
                          "attributes as a table with an id column.",
                          table->name)
            : "though an index base was given. Leave that out, to take the ends as ids.");
  });
  throw failure(AMIL_INVALID_INPUT, "The edges changed during the call.");
}

std::uint32_t index_base_of(const id_space& space, const number_range& used) {
  if (space.index_base) return *space.index_base;
  if (space.tables.empty() || space.matrix_size || used.first == 0) return 0;
  const vertex_list& table = *space.tables.front();
  if (used.end > table.total_rows) return used.end == table.total_rows + 1 ? 1 : 0;
  if (const auto base = index_base_by_attributes(space)) return *base;
  if (space.only_arrays) return 0;
  space.ends.front()->edges().fail(
      AMIL_SET_INDEX_BASE,
      fmt::format("the ends run from {} to {}, so they could count the {} rows of {} from 0 or "
                  "from 1, and the attributes do not tell.",
                  used.first, used.end - 1, table.total_rows, table.name));
}

// A few large numbers must not ask for billions of vertices.
void refuse_empty_rows(const id_space& space, std::uint64_t count) {
  if (count <= std::max<std::uint64_t>(1 << 26, 128 * space.total_ends())) return;
  space.ends.front()->edges().fail(
      AMIL_NO_REMEDY, fmt::format("its {} rows would be nearly all without an edge. Leave out the "
                                  "index base, to take the numbers as ids.",
                                  count));
}

}  // namespace

numbered_ids number_by_rows(const id_space& space) {
  vertex_list* table = space.tables.empty() ? nullptr : space.tables.front();
  if (table != nullptr && space.matrix_size.value_or(table->total_rows) != table->total_rows) {
    space.ends.front()->edges().fail(
        AMIL_NO_REMEDY, fmt::format("the matrix has {} vertices, but {} has {} rows.",
                                    space.matrix_size.value_or(0), table->name, table->total_rows));
  }
  const auto used = space.use_integers(row_number);
  if (!used) refuse_other_ids(space, table);
  const std::uint32_t base = index_base_of(space, *used);
  const std::uint64_t implied = std::max<std::uint64_t>(used->end, base) - base;
  const std::uint64_t count = table ? table->total_rows : space.matrix_size.value_or(implied);
  const number_range valid{base, base + count};
  if (!valid.has(*used)) {
    const bool shifted = used->first < base || (used->first > 0 && used->end == valid.end + 1);
    refuse_strays(space, valid, shifted ? AMIL_SET_INDEX_BASE : AMIL_NO_REMEDY, [&](auto id) {
      return fmt::format("vertex {} has no row{} (rows are {} to {}).", id,
                         table != nullptr ? " in " + table->name : "", valid.first,
                         static_cast<std::int64_t>(valid.end) - 1);
    });
  }
  if (table == nullptr && !space.matrix_size) refuse_empty_rows(space, count);
  if (table != nullptr) table->first_row = base;
  for (end_column* end : space.ends) end->shift(-std::int64_t{base});
  return {count, std::nullopt, base};
}

}  // namespace amil::input
