#include "adapters/files/columns/vertex_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "adapters/files/formats/word2vec.hpp"
#include "adapters/files/layouts/other_layouts.hpp"
#include "adapters/files/parquet/parquet.hpp"
#include "adapters/files/text/cells.hpp"
#include "adapters/files/text/layout.hpp"

namespace amil::files {
namespace {

using ops::id_names;
using ops::is_id_name;

bool is_fraction(std::string_view cell) {
  return cell.find_first_of(".,") != std::string_view::npos && looks_numeric(cell);
}

bool counts_upwards(std::span<const std::string> cells) {
  const auto first = cells.size() > 1 ? canonical_integer(cells[0]) : std::nullopt;
  for (std::size_t i = 1; first && i < cells.size(); ++i) {
    if (canonical_integer(cells[i]) != *first + i) return false;
  }
  return first.has_value();
}

// The 0, 1, 2 that pandas writes for unnamed columns, or a name and a run of years.
bool is_header_of_numbers(std::span<const std::string> first, std::span<const std::string> second) {
  if (first[0] == "0" && counts_upwards(first)) {
    return is_fraction(second[0]) || (first.size() > 4 && !counts_upwards(second.subspan(1)));
  }
  return first.size() > 3 && !looks_numeric(first[0]) && counts_upwards(first.subspan(1)) &&
         !counts_upwards(second.subspan(1));
}

bool table_has_header(const first_rows& head, const text_row& named, const id_test& is_known_id) {
  const text_row& first = head.rows()[0].cells;
  if (first[0].empty() || std::ranges::any_of(first, is_id_name)) return true;
  if (is_known_id && is_known_id(first[0])) return false;
  for (std::size_t column = 0; column < first.size(); ++column) {
    const std::string& cell = first[column];
    if (is_missing(cell) || looks_numeric(cell)) continue;
    if (head.numeric_below(column) && head.width() > 1) return true;
    const auto matches = [&](const std::string& name) { return name_key(name) == name_key(cell); };
    if (std::ranges::any_of(named, matches)) return true;
  }
  if (head.rows().size() > 1 && is_header_of_numbers(first, head.rows()[1].cells)) return true;
  return head.width() > 1 && std::ranges::none_of(first, looks_numeric);
}

// A spreadsheet's merged cells leave gaps in a row of group names above the header.
bool begins_with_group_names(const first_rows& head) {
  if (head.rows().size() < 3) return false;
  const text_row& upper = head.rows()[0].cells;
  const text_row& lower = head.rows()[1].cells;
  const auto gaps = [](const text_row& cells) { return std::ranges::count(cells, ""); };
  return gaps(upper) > gaps(lower) && std::ranges::none_of(upper, looks_numeric) &&
         std::ranges::none_of(upper, is_id_name) && std::ranges::none_of(lower, looks_numeric) &&
         (gaps(upper) > 1 || std::ranges::any_of(lower, is_id_name));
}

// A header that stands above the rows: R leaves out the name of the id column, and NumPy writes a
// comment.
text_row header_above(const first_rows& head) {
  text_row title = head.last_title();
  if (title.size() > 1 && title.size() + 1 == head.width()) {
    title.insert(title.begin(), "id");
    return title;
  }
  const text_row comment = head.comments().empty() ? text_row{} : head.comments().back();
  const bool fits = comment.size() == head.width() && !comment.empty();
  return fits && (head.separator() != ' ' || is_id_name(comment[0])) ? comment : text_row{};
}

std::size_t distinct_count(const table_outline& outline, std::size_t column) {
  std::set<std::string_view> seen;
  for (const text_row& row : outline.sample) seen.insert(row[column]);
  return seen.size();
}

}  // namespace

bool distinct_in_sample(const table_outline& outline, std::size_t column) {
  return distinct_count(outline, column) == outline.sample.size();
}

std::unique_ptr<table> open_vertex_table(const input_file& file, const text_row& named,
                                         const id_test& is_known_id) {
  if (file.format() == file_format::parquet) return open_parquet(file);
  // With one dimension, its first line could as well be an id and its label.
  if (auto vectors = open_word2vec(file); vectors && vectors->width() > 2) return vectors;
  first_rows head(file, false);
  refuse_svmlight(file, head);
  if (extension_of(file.name()) == ".content" && head.width() > 1) {
    text_row names(head.width());
    names.front() = "id";
    names.back() = "label";
    text_layout layout = head.layout("LINQS content", {}, false);
    layout.outline.columns = names;
    return std::make_unique<text_table>(file, layout);
  }
  if (begins_with_group_names(head)) head.skip_titles(1);
  const bool has_header = !head.rows().empty() && table_has_header(head, named, is_known_id);
  const text_row header = has_header ? head.rows()[0].cells : header_above(head);
  return std::make_unique<text_table>(file, head.layout("table", header, has_header));
}

const char* written_name(const table_outline& outline, std::size_t column) {
  const std::string& name = outline.columns[column];
  return outline.has_header && name == "column 1" ? "" : name.c_str();
}

std::vector<ops::id_candidate> id_candidates(const table_outline& outline) {
  std::vector<ops::id_candidate> columns;
  text_row cells(outline.sample.size());
  for (std::size_t column = 0; column < outline.columns.size(); ++column) {
    std::ranges::transform(outline.sample, cells.begin(), [&](auto& row) { return row[column]; });
    columns.emplace_back(written_name(outline, column), cells);
  }
  return columns;
}

std::optional<std::size_t> choose_id_column(const table& rows, std::string_view choice) {
  if (is_none(choice) || rows.width() == 0) return std::nullopt;
  if (!choice.empty()) return rows.column(choice, "--id-column");
  if (rows.file().format() == file_format::graphml) return 0;
  return ops::likeliest_id_column(id_candidates(rows.outline()));
}

}  // namespace amil::files
