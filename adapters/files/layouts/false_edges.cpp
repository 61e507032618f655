#include "adapters/files/layouts/false_edges.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include <algorithm>
#include <set>

#include "adapters/files/layouts/column_profile.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

// Among fewer, any pattern may be chance.
constexpr std::size_t fewest_telling_ids = 5;

bool is_mostly_zero(std::span<const text_row> rows, std::size_t column) {
  return 2 * std::ranges::count_if(rows, [&](auto& row) { return number_in(row[column]) == 0; }) >
         std::ssize(rows);
}

bool have_ids_in_common(std::span<const text_row> rows, const column_pair& ends) {
  return shared_values(rows, std::max(ends.first, ends.second) + 1)
             .between(ends.first, ends.second) > 0;
}

}  // namespace

void refuse_implausible_ends(const table& edges, const column_pair& ends) {
  const table_outline& outline = edges.outline();
  const std::vector<text_row>& rows = outline.sample;
  if (rows.size() < 3) return;
  const column_profile source(rows, ends.first);
  const column_profile target(rows, ends.second);
  const auto is_flag = [&](std::size_t column) {
    if (column >= edges.width()) return false;
    const column_profile own(rows, column);
    return own.could_hold_ids() && own.distinct <= 2 && own.least == 0 && own.most == 1;
  };
  const bool flags = edges.width() > 3 && is_flag(ends.second) && is_flag(ends.second + 1) &&
                     (is_flag(ends.first) || is_flag(ends.second + 2));
  // Ids such as arXiv's look like fractions, but then they do at both ends.
  const bool measures =
      target.has_fractions &&
      (source.has_fractions ? source.least < 0 || target.least < 0 || target.most <= 1
                            : source.all_distinct);
  // A cross table has a row for each vertex, and mostly zeros.
  const bool counts = edges.width() > 4 && source.all_distinct &&
                      is_mostly_zero(rows, ends.second) && is_mostly_zero(rows, edges.width() - 1);
  if (flags || counts || measures || name_key(outline.columns[ends.second]) == "weight") {
    edges.file().fail(fmt::format(
        "{} holds values such as {}, which look like attributes or the cells of a matrix that is "
        "not square, and not like ids. Pass attributes as --features, and save such a matrix as "
        "Matrix Market. If it is an edge list, name its ends with --source-column and "
        "--target-column.",
        shown(outline.columns[ends.second]), shown(rows[0][ends.second])));
  }
  // Each source comes again and again, always with one value that is its alone: its name, say.
  if (edges.width() > 2 && source.distinct >= fewest_telling_ids &&
      2 * source.distinct < rows.size() && distinct_pairs(rows, ends) == source.distinct &&
      10 * target.distinct > 9 * source.distinct && !have_ids_in_common(rows, ends)) {
    edges.file().fail(
        fmt::format("{} seems to describe {}, since it never changes while that stays the same. "
                    "Name the ends with --source-column and --target-column.",
                    shown(outline.columns[ends.second]), shown(outline.columns[ends.first])));
  }
  // Cytoscape exports the ends only within the edge's name: "a (interacts with) b".
  for (std::size_t column = 0; outline.has_header && column < edges.width(); ++column) {
    const auto names_edge = [&](const text_row& row) {
      return std::ranges::any_of(row, [&](const std::string& kind) {
        return row[column].find(" (" + kind + ") ") != std::string::npos;
      });
    };
    if (!name_key(outline.columns[column]).ends_with("name")) continue;
    if (!outline.find_key({{std::string_view("interaction")}})) return;
    if (!std::ranges::all_of(rows, names_edge)) continue;
    if (rows[0][column].starts_with(rows[0][ends.first] + " (")) return;
    edges.file().fail(
        fmt::format("this looks like Cytoscape's edge table, which has the ends only within names "
                    "such as {}. Export the network as GraphML.",
                    shown(rows[0][column])));
  }
}

void refuse_lists_as_ends(const table& edges, const column_pair& ends) {
  const std::vector<text_row>& rows = edges.outline().sample;
  std::set<std::string_view> ids;
  for (const text_row& row : rows) ids.insert({row[ends.first], row[ends.second]});
  text_row lists;
  text_row parts;
  for (const text_row& row : rows) {
    boost::split(parts, row[ends.second], boost::is_any_of(",;|[]'\""));
    const auto is_id = [&](const std::string& part) { return ids.contains(trimmed(part)); };
    if (std::ranges::count_if(parts, is_id) > 1) lists.push_back(row[ends.second]);
  }
  if (lists.size() < 2 || 10 * lists.size() < rows.size()) return;
  // "Paris, Texas" is one id if it is a source too.
  const auto begins_with_list = [&](const text_row& row) {
    return std::ranges::count(lists, row[ends.first]) != 0;
  };
  if (std::ranges::any_of(rows, begins_with_list)) return;
  edges.file().fail(
      fmt::format("cells such as {} look like an adjacency list. Write one edge a row, as pandas' "
                  "explode does. If such a cell is one id, pass --target-column {}.",
                  shown(lists[0]), ends.second + 1));
}

void refuse_all_pairs(const table& edges, const column_pair& ends, std::size_t unused) {
  const std::vector<text_row>& rows = edges.outline().sample;
  const column_profile values(rows, unused);
  if (values.least >= values.most || values.counts_rows) return;
  const auto [fewer, more] = std::minmax(
      {column_profile(rows, ends.first).distinct, column_profile(rows, ends.second).distinct});
  const std::size_t pairs = distinct_pairs(rows, ends);
  // A log of events repeats its pairs.
  if (fewer < fewest_telling_ids || pairs < rows.size()) return;
  // The first rows end within some vertex's pairs, and the diagonal may be left out.
  const bool whole = pairs == edges.total_rows();
  const bool one_set = have_ids_in_common(rows, ends);
  const bool square = pairs >= (whole && !one_set ? fewer : fewer - 1) * more;
  const bool triangle = whole && one_set && fewer == more && 2 * pairs == more * (more + 1);
  if (!square && !triangle) return;
  edges.file().fail(
      fmt::format("it lists every pair, so without {0} all vertices would be linked alike. If more "
                  "means closer there, pass --weight-column {1}. Otherwise keep only the linked "
                  "pairs, or pass --weight-column none.",
                  shown(edges.outline().columns[unused]), unused + 1));
}

}  // namespace amil::files
