#include <fmt/format.h>

#include "adapters/files/bytes/limits.hpp"
#include "adapters/files/collective.hpp"
#include "adapters/files/graph/numbering.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

std::string explain_stray(std::string_view cell, const number_range& valid,
                          const number_range& used,
                          const std::optional<attribute_count>& attributes) {
  if (!whole_number(cell, number_role::row)) {
    return fmt::format(
        "the id {} is no row number, {}", shown(cell),
        attributes ? fmt::format("and {} has no ids. Number the vertices by its rows, or give the "
                                 "attributes as a table with an id column.",
                                 attributes->file)
                   : "as --index-base says it is.");
  }
  if (!attributes) return fmt::format("vertex {} is below --index-base {}.", cell, valid.first);
  std::string message = fmt::format("vertex {} has no row in {} (rows are {} to {}).", cell,
                                    attributes->file, valid.first, std::int64_t(valid.end) - 1);
  if (valid.first == 0 && used.first >= 1 && used.end == valid.end + 1) {
    message += fmt::format(
        "\nThe smallest id is {}: if the file counts from 1, add --index-base 1.", used.first);
  }
  return message;
}

}  // namespace

numbered_graph number_by_rows(edge_source& edges, const std::optional<attribute_count>& attributes,
                              std::uint32_t base) {
  const ops::ranks& ranks = edges.file.ranks();
  if (attributes && edges.matrix_size.value_or(attributes->rows) != attributes->rows) {
    edges.file.fail(fmt::format("the matrix has {} vertices, but {} has {} rows.",
                                edges.matrix_size.value_or(0), attributes->file, attributes->rows));
  }
  auto arcs = edges.rows ? read_pairs(*edges.rows, edges.columns, number_role::row)
                         : std::move(edges.numbers);
  const number_range used = arcs ? range_of(ranks, {arcs->sources, arcs->targets}) : number_range{};
  const std::uint64_t implied = arcs ? std::max<std::uint64_t>(used.end, base) - base : ~0U;
  const std::uint64_t count = attributes ? attributes->rows : edges.matrix_size.value_or(implied);
  const number_range valid{base, base + count};
  if (!arcs || !valid.has(used)) {
    const auto explain = [&](std::string_view cell) {
      return explain_stray(cell, valid, used, attributes);
    };
    if (edges.rows) fail_at_stray(*edges.rows, edges.columns, valid, valid, explain);
    edges.file.fail(explain(std::to_string(used.first < base ? used.first : used.end - 1)));
  }
  if (!attributes && count > max_declared_size(edges.file.size())) {
    edges.file.fail(
        fmt::format("vertex {} would leave most rows without an edge. Leave out "
                    "--index-base, to take the numbers as ids.",
                    used.end - 1));
  }
  arcs->shift(-std::int64_t{base});
  const shares owners(ranks, count);
  return {std::move(*arcs), count, vertex_ids(base + owners.first(), owners.count())};
}

}  // namespace amil::files
