#include "adapters/files/layouts/text_matrix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "adapters/files/collective.hpp"
#include "adapters/files/derived_table.hpp"
#include "adapters/files/layouts/column_profile.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

using sampled_rows = std::span<const first_rows::row>;

// No edge list has this many columns of numbers and just as many rows.
constexpr std::size_t surely_square = 8;

struct matrix_frame {
  text_row header;         // the columns' names, without the corner; or none
  bool takes_row = false;  // the header is the first row, and not a title
  std::size_t margin = 0;  // 1 if each row begins with its name
};

std::optional<double> entry_in(std::string_view cell) {
  return cell == "0" || is_missing(cell) ? 0 : number_in(cell);
}

// A few edges with their weights make a square too, but not one with these patterns.
bool has_pattern_of_matrix(sampled_rows rows, std::size_t margin) {
  const auto at = [&](std::size_t row, std::size_t column) {
    return entry_in(rows[row].cells[margin + column]).value_or(0);
  };
  bool binary = true;
  bool symmetric = true;
  bool even_diagonal = true;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    even_diagonal = even_diagonal && at(row, row) == at(0, 0);
    for (std::size_t column = 0; column < rows.size(); ++column) {
      binary = binary && (at(row, column) == 0 || at(row, column) == 1);
      symmetric = symmetric && at(row, column) == at(column, row);
    }
  }
  return binary || (even_diagonal && (symmetric || (rows.size() > 3 && at(0, 0) == 0)));
}

bool fits(const first_rows& head, const matrix_frame& frame) {
  const sampled_rows rows = head.rows().subspan(frame.takes_row ? 1 : 0);
  const std::size_t size = head.width() - frame.margin;
  if (rows.empty() || rows.size() > size || (rows.size() < size && size < surely_square)) {
    return false;
  }
  const std::set<std::string_view> names(frame.header.begin(), frame.header.end());
  if (!frame.header.empty() && (names.size() != size || names.contains(""))) return false;
  std::set<std::string_view> row_names;
  for (const first_rows::row& row : rows) {
    const text_row& cells = row.cells;
    if (cells.size() < head.width() ||
        !std::all_of(cells.begin() + frame.margin, cells.begin() + head.width(), entry_in)) {
      return false;
    }
    row_names.insert(cells[0]);
  }
  if (frame.margin == 1 && row_names.size() < rows.size()) return false;
  if (frame.margin == 1 && !names.empty()) return std::ranges::includes(names, row_names);
  return size >= surely_square || (size >= 3 && has_pattern_of_matrix(rows, frame.margin));
}

std::vector<matrix_frame> possible_frames(const first_rows& head) {
  text_row top = head.rows()[0].cells;
  top.resize(std::min(top.size(), head.width()));
  const auto is_short = [&](const text_row& cells) { return cells.size() + 1 == head.width(); };
  std::vector<matrix_frame> frames;
  if (is_short(head.last_title())) frames.push_back({head.last_title(), false, 1});  // R's
  if (is_short(top)) frames.push_back({top, true, 1});
  if (!looks_numeric(top[0])) frames.push_back({{top.begin() + 1, top.end()}, true, 1});
  frames.push_back({top, true, 0});
  frames.push_back({{}, false, looks_numeric(top[0]) || top[0].empty() ? 0U : 1U});
  return frames;
}

text_row names_of_columns(const table& cells, const matrix_frame& frame) {
  if (!frame.header.empty()) return frame.header;
  text_row names;
  if (frame.margin == 0) {
    for (std::size_t row = 0; row < cells.width(); ++row) names.push_back(std::to_string(row));
    return names;
  }
  const text_list own = cells.texts_of(0);
  for (std::size_t row = 0; row < own.size(); ++row) names.emplace_back(own[row]);
  return gather_texts(cells.ranks(), std::move(names));
}

std::shared_ptr<const table> edges_in(const std::shared_ptr<const table>& cells, text_row names,
                                      std::size_t margin) {
  const auto derive = [matrix = cells.get(), names = std::move(names), margin](
                          const table_row& row, const derived_table::row_sink& sink) {
    const auto source =
        margin == 1 ? row.cells[0] : std::string_view(names[matrix->rows_before() + row.index]);
    for (std::size_t column = 0; column < names.size(); ++column) {
      const std::string_view cell = row.cells[margin + column];
      const auto entry = entry_in(cell);
      if (!entry) matrix->fail(row.place, fmt::format("{} is no number.", shown(cell)));
      if (*entry != 0) sink(std::array<std::string_view, 3>{source, names[column], cell});
    }
  };
  table_outline outline{.format = cells->outline().format,
                        .columns = {"source", "target", "weight"},
                        .has_header = true,
                        .separator = cells->outline().separator,
                        .notes = cells->outline().notes};
  // Only the weights of the sample are looked at, for their decimal mark.
  for (const text_row& row : cells->outline().sample) {
    for (const std::string& cell : std::span(row).subspan(margin)) {
      if (cell != "0") outline.sample.push_back({"", "", cell});
    }
  }
  return std::make_shared<derived_table>(cells, std::move(outline), derive,
                                         derived_table::growth::any);
}

}  // namespace

std::optional<text_edges> open_text_matrix(const input_file& file, const first_rows& head) {
  if (head.width() < 3 || head.rows().empty()) return std::nullopt;
  for (const matrix_frame& frame : possible_frames(head)) {
    if (!fits(head, frame)) continue;
    text_layout layout = head.layout("adjacency matrix", frame.header, frame.takes_row);
    layout.required_cells = head.width();
    const auto cells = std::make_shared<text_table>(file, layout);
    if (cells->total_rows() != head.width() - frame.margin) continue;
    const text_row names = names_of_columns(*cells, frame);
    return text_edges{edges_in(cells, names, frame.margin), names,
                      frame.header.empty() && frame.margin == 0};
  }
  return std::nullopt;
}

}  // namespace amil::files
