// Which column of a table holds its ids. Names and values suggest one, and the edges decide.
#include <algorithm>
#include <atomic>
#include <unordered_set>

#include "ops/text/id_candidate.hpp"
#include "ops/text/unicode.hpp"
#include "plugin/input/ids/id_space.hpp"
#include "plugin/input/ids/spelling.hpp"

namespace amil::input {
namespace {

constexpr std::size_t sampled_rows = 1000;

using id_sample = std::unordered_set<std::string>;

// Every `step`-th cell of the first `count`, the same on every rank.
std::vector<std::string> sampled_cells(const host_list& list, const column_view& column,
                                       std::uint64_t count, std::uint64_t step) {
  std::vector<std::string> cells;
  std::string scratch;
  for (std::size_t row = (step - list.rows_before % step) % step;
       row < list.rows && list.rows_before + row < count; row += step) {
    cells.emplace_back(column.text(row, scratch));
  }
  return gather_texts(list.ranks, std::move(cells));
}

id_sample sampled_edge_ids(const id_space& space) {
  id_sample ids;
  for (const end_column* end : space.ends) {
    const std::uint64_t rows = end->edges().total_rows;
    for (const auto& id :
         sampled_cells(end->edges(), end->given(), rows, 1 + rows / sampled_rows)) {
      ids.insert(loosely_spelled(id));
    }
  }
  return ids;
}

ops::id_candidate describe(const vertex_list& table, const column_view& view) {
  const amil_column& given = view.given();
  if (view.width() > 1 || given.seconds_per_tick > 0) return {};
  ops::id_candidate column(given.name != nullptr ? given.name : "",
                           sampled_cells(table, view, sampled_rows, 1));
  column.floats |= given.storage <= AMIL_FLOAT64;
  return column;
}

std::uint64_t matches_of(const vertex_list& table, const column_view& column,
                         const id_sample& ids) {
  const std::unordered_set<std::string_view> views(ids.begin(), ids.end());
  std::atomic<std::uint64_t> matches = 0;
  ops::parallel_blocks(table.rows, ops::light_block, [&](std::size_t first, std::size_t count) {
    std::string scratch;
    for (std::size_t row = first; row < first + count; ++row) {
      const std::string_view id = column.text(row, scratch);
      if (has_one_spelling(id) ? views.contains(id) : ids.contains(loosely_spelled(id))) ++matches;
    }
  });
  return table.ranks.total(matches.load());
}

}  // namespace

std::optional<std::size_t> matching_column(const id_space& space, const vertex_list& table,
                                           const std::vector<column_view>& candidates) {
  std::vector<ops::id_candidate> columns;
  columns.reserve(candidates.size());
  for (const column_view& view : candidates) columns.push_back(describe(table, view));
  const auto suggested = ops::likeliest_id_column(columns);
  std::vector<std::size_t> rivals;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (i != suggested && columns[i].could_be_ids()) rivals.push_back(i);
  }
  if (rivals.empty() || space.matrix_size) return suggested;

  const id_sample ids = sampled_edge_ids(space);
  const auto is_row = [&](const auto& id) {
    return integer_id(id).value_or(~0U) <= table.total_rows;
  };
  const std::uint64_t to_beat = suggested ? matches_of(table, candidates[*suggested], ids)
                                          : std::ranges::count_if(ids, is_row);
  // A column that merely counts the rows matches any small integers, so it has to face its rivals.
  const bool convinces =
      suggested && (columns[*suggested].named_id() || !columns[*suggested].counts_rows);
  if (ids.empty() || (convinces && 2 * to_beat >= ids.size())) return suggested;
  std::size_t best = 0;
  std::uint64_t most = 0;
  for (const std::size_t rival : rivals) {
    const std::uint64_t matches = matches_of(table, candidates[rival], ids);
    if (matches > most) std::tie(best, most) = std::pair(rival, matches);
  }
  if (2 * most < ids.size() || most < to_beat) return suggested;
  if (most > to_beat || (!suggested && best == 0)) return best;
  if (!suggested || !columns[*suggested].is_index()) return suggested;
  if (columns[best].counts_rows) return best;
  table.fail(AMIL_SET_ID_COLUMN,
             fmt::format("its first column is an index, as pandas and R write one, and the edges "
                         "match the column {} just as well. Either could hold the ids.",
                         ops::shown(columns[best].name)));
}

}  // namespace amil::input
