#include "adapters/files/layouts/other_layouts.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include <algorithm>
#include <set>

#include "adapters/files/columns/vertex_table.hpp"
#include "adapters/files/layouts/column_profile.hpp"
#include "adapters/files/layouts/edge_names.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

constexpr std::string_view if_edges =
    "If each row is one edge after all, pass --source-column 1 --target-column 2.";

[[noreturn]] void refuse_adjacency_list(const input_file& file, char separator, bool in_one_cell) {
  const std::string marks = in_one_cell         ? "-F'[][\", ;|\\t]+' "
                            : separator == ' '  ? ""
                            : separator == '\t' ? "-F'\\t' "
                                                : fmt::format("-F'{}' ", separator);
  file.fail(fmt::format(
      "this looks like an adjacency list: a vertex, and then its neighbours. Write one edge a "
      "line:\n  awk {}'{{ sub(/:$/, \"\", $1); for (i = 2; i <= NF; i++) if ($i != \"\") print $1 "
      "\"\\t\" $i }}'\n{}",
      marks, if_edges));
}

// Each vertex begins one row, and rows of all lengths hold more vertices.
bool are_neighbour_lists(const std::vector<text_row>& rows, std::size_t longest_edge) {
  std::set<std::string_view> vertices;
  std::set<std::size_t> lengths;
  for (const text_row& row : rows) {
    vertices.insert(std::string_view(row[0]).substr(0, row[0].find_last_not_of(':') + 1));
    lengths.insert(row.size());
  }
  if (rows.size() < 3 || lengths.size() < 2) return false;
  std::size_t extra = 0;  // cells past the two ends
  std::size_t known = 0;
  std::size_t long_rows = 0;
  bool whole = std::ranges::all_of(vertices, is_whole);
  for (const text_row& row : rows) {
    long_rows += row.size() > 2;
    for (std::size_t cell = 2; cell < row.size(); ++cell, ++extra) {
      known += vertices.contains(row[cell]) && row[cell] != row[0] && row[cell] != row[1];
      whole = whole && is_whole(row[cell]);
    }
  }
  if (long_rows == 0) return false;
  // METIS leaves out the vertex, so that its rows begin with repeats.
  if (lengths.size() >= 4 && 4 * long_rows >= rows.size() && whole) return true;
  if (vertices.size() < rows.size()) return false;
  if (lengths.size() >= 4 && 4 * long_rows >= rows.size() && long_rows >= 4 && known > 0)
    return true;
  const bool like_edges = *lengths.begin() >= 2 && *lengths.rbegin() <= longest_edge;
  return (whole && like_edges) ? false : whole || 2 * known > extra;
}

void refuse_ragged_lists(const input_file& file, const first_rows& head) {
  std::vector<text_row> rows;
  std::vector<text_row> unpacked;  // for neighbours that share one cell
  const bool numbered = head.numeric_below(0);
  for (const first_rows::row& row : head.titles_and_rows()) {
    text_row cells = row.cells;
    std::erase(cells, "");
    if (numbered && !is_digit(cells[0][0])) continue;
    rows.push_back(cells);
    if (cells.size() != 2) continue;
    text_row& items = unpacked.emplace_back();
    boost::split(items, cells[1], boost::is_any_of("[], ;|"));
    std::erase(items, "");
    items.insert(items.begin(), cells[0]);
  }
  // With a weight and a time.
  constexpr std::size_t longest_edge = 4;
  if (are_neighbour_lists(rows, longest_edge)) refuse_adjacency_list(file, head.separator(), false);
  if (head.width() == 2 && are_neighbour_lists(unpacked, 2)) {
    refuse_adjacency_list(file, head.separator(), true);
  }
}

void refuse_dimacs(const input_file& file, const first_rows& head) {
  const auto rows = head.titles_and_rows();
  const auto problem = std::ranges::find_if(rows, [](auto& row) { return row.cells[0] != "c"; });
  if (problem == rows.end()) return;
  const text_row& cells = problem->cells;
  if (cells.size() != 4 || cells[0] != "p" || is_whole(cells[1]) || !is_whole(cells[3])) return;
  file.fail(
      "the DIMACS format is not supported. Write its edges as a list:\n"
      "  awk '$1 == \"a\" || $1 == \"e\" { print $2, $3 }'");
}

// Rows that each begin with a new id, then a break, and then only pairs of those ids.
void refuse_listed_vertices(const input_file& file, const first_rows& head) {
  const std::string_view text = without_byte_order_mark(file.head());
  record_reader reader(text, {head.separator(), line_end_of(text)});
  std::set<std::string, std::less<>> vertices;
  text_row captions;
  std::string_view gap;  // comments and blank lines
  std::uint64_t first_edge = 0;
  const auto is_vertex = [&](std::string_view id) { return vertices.contains(id); };
  for (std::size_t end = 0; reader.next(); end = reader.position()) {
    const auto& cells = reader.cells();
    const bool links = cells.size() > 1 && is_vertex(cells[0]) && is_vertex(cells[1]);
    if (first_edge == 0 && reader.start() > end) gap = text.substr(end, reader.start() - end);
    if (links && !gap.empty()) {
      if (first_edge == 0) first_edge = reader.line();
    } else if (first_edge != 0 || !vertices.emplace(cells[0]).second) {
      return;
    } else if (gap.empty() || !named_ends({cells.begin(), cells.end()})) {
      gap = {};
      if (cells.size() > 1) captions.emplace_back(cells[1]);
    }
  }
  // Where the captions are ids too, the upper rows are edges, unless TGF's own mark ends them.
  const bool tgf = trimmed(gap) == "#";
  if (first_edge == 0 || (!tgf && std::ranges::any_of(captions, is_vertex))) return;
  file.fail(fmt::format(
      "this looks like {}a list of vertices, and then their edges. Keep the edges alone:\n"
      "  tail -n +{}{}\n{}",
      tgf ? "TGF: " : "", first_edge, tgf ? " | cut -d' ' -f1,2" : "", if_edges));
}

// Sources and targets, and perhaps weights or a header, as rows that are longer than any edge.
void refuse_edge_index(const input_file& file, const first_rows& head) {
  const auto rows = head.rows();
  if (rows.size() < 2 || rows.size() > 4 || head.width() < rows.size() + 3) return;
  const auto holds_ids = [](const first_rows::row& row) {
    return std::all_of(row.cells.begin() + 1, row.cells.end(), is_whole);
  };
  if (!holds_ids(rows[0]) || !holds_ids(rows[1])) return;
  file.fail(fmt::format(
      "its {} long rows look like an edge index: a row of sources above a row of targets. Save "
      "edge_index.T, or save the array with numpy.save.\n{}",
      rows.size(), if_edges));
}

// Numbers whose rows and columns have the same names, or a large block that is all but square.
void refuse_flawed_matrix(const input_file& file, const first_rows& head) {
  const auto rows = head.rows();
  if (head.width() < 4 || rows.size() > head.width() + 3) return;
  std::size_t numbers = 0;
  std::set<std::string> row_names;
  for (const first_rows::row& row : rows.subspan(1)) {
    for (const std::string& cell : row.cells) {
      if (looks_numeric(cell)) {
        ++numbers;
      } else if (!is_missing(cell)) {
        row_names.insert(lower_case(cell));
      }
    }
  }
  const auto names_rows = [&](const first_rows::row& row) {
    const std::size_t shared = std::ranges::count_if(
        row.cells, [&](auto& cell) { return row_names.contains(lower_case(cell)); });
    return shared >= 3 && 2 * shared >= head.width();
  };
  const bool named = names_rows(rows[0]) || (rows.size() > 1 && names_rows(rows[1]));
  const bool block = head.width() >= 8 && rows.size() + 3 >= head.width() && row_names.size() <= 2;
  if (2 * numbers < (rows.size() - 1) * head.width() || (!named && !block)) return;
  file.fail(fmt::format(
      "this looks like an adjacency matrix, but not a whole one. It needs as many rows as columns, "
      "the same names for both, and numbers in all other cells.\n{}",
      if_edges));
}

// "(1, 2)" or "[1, 2],", whose brackets would become parts of the ids.
void refuse_printed_tuples(const input_file& file, const first_rows& head) {
  const auto is_tuple = [](const first_rows::row& row) {
    const std::string& first = row.cells[0];
    const std::size_t width = filled_width(row.cells);
    return width >= 2 && (first.starts_with('(') || first.starts_with('[')) &&
           first.find_first_of(")]") == std::string::npos &&
           row.cells[width - 1].find_first_of(")]") != std::string::npos;
  };
  if (!std::ranges::all_of(head.rows(), is_tuple)) return;
  file.fail(
      fmt::format("its rows look like printed tuples. Remove the brackets and quotes:\n"
                  "  tr -d \"()[]'\"\n{}",
                  if_edges));
}

// "12:0.5", but not a time such as 08:30.
bool is_indexed_value(std::string_view cell) {
  const std::size_t colon = cell.find(':');
  if (colon == std::string_view::npos || !plain_double(cell.substr(colon + 1))) return false;
  return cell.starts_with("qid:") || canonical_integer(cell.substr(0, colon));
}

}  // namespace

void refuse_other_edge_layouts(const input_file& file, const first_rows& head) {
  refuse_dimacs(file, head);
  refuse_listed_vertices(file, head);
  refuse_printed_tuples(file, head);
  refuse_edge_index(file, head);
  refuse_ragged_lists(file, head);
  refuse_flawed_matrix(file, head);
}

void refuse_neighbour_columns(const table& edges) {
  const std::vector<text_row>& rows = edges.outline().sample;
  const std::size_t width = edges.width();
  if (width < 3 || rows.size() < 6 || !column_profile(rows, 0).all_distinct) return;
  const std::size_t with_repeats = std::ranges::count_if(rows, [&](const text_row& row) {
    return std::set<std::string_view>(row.begin() + 1, row.end()).size() + 1 < width;
  });
  if (20 * with_repeats > rows.size()) return;
  const auto holds = column_profile(rows, 0).holds;
  const std::size_t examined = std::min<std::size_t>(width, 6);
  for (std::size_t column = 1; column < examined; ++column) {
    const column_profile own(rows, column);
    if (!own.could_hold_ids() || own.holds != holds || 4 * own.distinct < rows.size()) return;
  }
  // Neighbours drawn at random cover 63% of the vertices. Three columns are more often a row number
  // and an edge, so they must cover nearly all.
  const shared_values shared(edges, examined);
  for (std::size_t column = 1; column < examined; ++column) {
    if (shared.between(0, column) < (width == 3 ? 0.8 : 0.4)) return;
  }
  refuse_adjacency_list(edges.file(), edges.outline().separator, false);
}

void refuse_svmlight(const input_file& file, const first_rows& head) {
  const auto rows = head.titles_and_rows();
  std::size_t values = 0;
  for (const first_rows::row& row : rows) {
    if (!std::all_of(row.cells.begin() + 1, row.cells.end(), is_indexed_value)) return;
    values += row.cells.size() - 1;
  }
  if (values <= rows.size()) return;
  file.fail(
      "the svmlight (LIBSVM) format is not supported. Save it as a sparse matrix:\n"
      "  scipy.sparse.save_npz('x.npz', sklearn.datasets.load_svmlight_file(path)[0])");
}

void refuse_long_form(const table& features) {
  const table_outline& outline = features.outline();
  const std::vector<text_row>& rows = outline.sample;
  if (features.width() < 2 || features.width() > 3 || rows.size() < 6) return;
  const column_profile vertex(rows, 0);
  const column_profile feature(rows, 1);
  const bool keyed = outline.has_header
                         ? is_id_like_name(outline.columns[0])
                         : vertex.ascends || vertex.holds == column_profile::content::text;
  if (!keyed || !vertex.could_hold_ids() || !feature.could_hold_ids() || feature.all_distinct ||
      4 * vertex.distinct > 3 * rows.size() || distinct_pairs(rows, {0, 1}) < rows.size()) {
    return;
  }
  features.file().fail(
      fmt::format("it looks like a table in long form, with a row for each {} and {}. Give each "
                  "vertex one row, as pandas' pivot does, or save a sparse matrix. If row i is "
                  "vertex i after all, pass --id-column none.",
                  shown(outline.columns[0]), shown(outline.columns[1])));
}

}  // namespace amil::files
