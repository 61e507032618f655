#include "adapters/files/labels.hpp"

#include <amil/numbering.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "adapters/files/bytes/text_encoding.hpp"
#include "adapters/files/collective.hpp"
#include "adapters/files/columns/vertex_table.hpp"
#include "adapters/files/embedding/escape.hpp"
#include "adapters/files/formats/graphml.hpp"
#include "adapters/files/formats/npy.hpp"
#include "adapters/files/text/cells.hpp"
#include "adapters/files/text/layout.hpp"

namespace amil::files {
namespace {

constexpr auto label_names = std::to_array<std::string_view>(
    {"class", "label", "classlabel", "target", "labels", "cluster", "community", "category"});

text_list counted_labels(const input_file& file, text_list labels, const vertex_ids& ids) {
  if (labels.size() == ids.size()) return labels;
  file.fail(
      fmt::format("it has {} labels, but there are {} vertices. Give one for each, in their "
                  "order, or a table of ids and labels.",
                  labels.size(), ids.size()));
}

// An empty line is a missing label, so only lines beyond the expected number are dropped.
text_list labels_in_lines(const input_file& file, std::size_t expected) {
  const std::string bytes = file.all();
  const std::vector<std::string_view> all = lines_of(without_byte_order_mark(bytes));
  std::span lines(all);
  const auto is_heading = [&](std::string_view line) {
    return line.starts_with('#') || std::ranges::count(label_names, name_key(line)) != 0 ||
           (!is_missing(line) && !looks_numeric(line) && looks_numeric(trimmed(lines.back())));
  };
  while (lines.size() > expected && !lines[0].empty() && is_heading(trimmed(lines[0]))) {
    lines = lines.subspan(1);
  }
  while (lines.size() > expected && trimmed(lines.back()).empty()) {
    lines = lines.first(lines.size() - 1);
  }
  const auto is_filled = [](std::string_view line) { return !trimmed(line).empty(); };
  const bool spaced_out =
      static_cast<std::size_t>(std::ranges::count_if(lines, is_filled)) == expected;
  text_list labels;
  for (std::string_view line : lines) {
    line = trimmed(line);
    if (!is_utf8(line)) file.fail(not_utf8);
    const bool quoted = line.size() > 1 && line.starts_with('"') && line.ends_with('"');
    if (!line.empty() || !spaced_out) {
      labels.push_back(quoted ? line.substr(1, line.size() - 2) : line);
    }
  }
  return labels;
}

text_list labels_in_array(const input_file& file) {
  if (auto names = read_npy_strings(file)) return std::move(*names);
  const npy_array array(file);
  if (array.columns() != 1) file.fail("labels must be a vector, with one class for each vertex.");
  text_list labels;
  for (const double label : array.load_rows<double>(0, array.rows())) {
    labels.push_back(fmt::to_string(label));
  }
  return labels;
}

std::size_t choose_label_column(const table& rows, const labels_request& request,
                                std::string_view flag, std::optional<std::size_t> id_column) {
  if (!request.label_column.empty()) return rows.column(request.label_column, flag);
  if (const auto named = rows.outline().find_key(label_names)) return *named;
  if (rows.width() == 2 && id_column) return 1 - *id_column;
  rows.file().fail(fmt::format("choose the labels with --label-column. The columns are {}.",
                               shown_list(rows.outline().columns)));
}

// The type that a heading such as product_id gives to the bare ids below it, if any.
std::string type_in_heading(std::string_view heading, const text_list& keys,
                            const vertex_ids& ids) {
  const auto may_have_type = [](std::string_view id) { return id.find(':') != id.npos; };
  if (keys.size() == 0 || ids.size() == 0 || may_have_type(keys[0]) || !may_have_type(ids[0]))
    return {};
  const numbering numbered = ids.numbered();
  const amil_names_summary names = numbered.names().summary();
  const std::string key = name_key(heading);
  for (const char* type : std::span(names.type_names, names.type_count)) {
    if (key == name_key(type) || key == name_key(type) + "id") return type;
  }
  return {};
}

text_list labels_in_table(const table& rows, const labels_request& request, std::string_view flag,
                          const vertex_ids& ids) {
  const auto id_column = choose_id_column(rows, request.id_column);
  text_list labels = rows.texts_of(choose_label_column(rows, request, flag, id_column));
  if (!id_column) return counted_labels(rows.file(), std::move(labels), ids);
  const text_list cells = rows.texts_of(*id_column);
  const text_list keys =
      make_texts(cells.size(), [&](auto row) { return without_formula_guard(cells[row]); });
  const std::string type = !request.type.empty()
                               ? request.type
                               : type_in_heading(rows.outline().columns[*id_column], keys, ids);
  const std::vector<std::uint32_t> vertices = ids.find_all(keys, type);
  std::vector<std::optional<std::size_t>> row_of(ids.size());
  std::size_t matched = 0;
  std::size_t distinct = keys.size();
  for (std::size_t row = 0; row < keys.size(); ++row) {
    if (vertices[row] == AMIL_NO_VERTEX) continue;
    const auto earlier = std::exchange(row_of[vertices[row]], row);
    earlier ? --distinct : ++matched;
    if (!earlier || labels[*earlier] == labels[row]) continue;
    rows.fail_at_row(row, [&](const table_row&) {
      return fmt::format("the id {} already has another label.", shown(keys[row]));
    });
  }
  text_list ordered;
  for (const auto& row : row_of) ordered.push_back(row ? labels[*row] : "");
  if (2 * matched <= std::min(ids.size(), distinct) && ids.size() != 0 && keys.size() != 0) {
    rows.file().fail(
        fmt::format("only {} of its {} ids are vertices: it has ids such as {}, and "
                    "the vertices such as {}. Choose another --id-column.",
                    matched, distinct, shown(keys[0]), shown(ids[0])));
  }
  return ordered;
}

// A label of several words is no row of a table: rows begin with distinct ids.
bool is_label_table(const input_file& file, const id_test& is_vertex) {
  const first_rows head(file, false);
  if (head.width() < 2) return false;
  const bool keyed = distinct_in_sample(head.layout("", {}, false).outline, 0);
  const auto rows = head.rows().first(std::min<std::size_t>(head.rows().size(), 20));
  if (head.separator() == ' ') {
    return keyed && (head.numeric_below(0) || std::ranges::any_of(rows, [&](const auto& row) {
                       return is_vertex(row.cells[0]);
                     }));
  }
  return keyed || std::ranges::all_of(
                      rows, [&](const auto& row) { return row.cells.size() == head.width(); });
}

// Null for a file that is no table.
std::shared_ptr<const table> table_in(const input_file& file, const text_row& named) {
  if (file.format() == file_format::graphml) return read_graphml(file).nodes;
  return file.holds_rows() ? open_vertex_table(file, named) : nullptr;
}

}  // namespace

std::string label_column_of(const labels_request& request) {
  if (!request.label_column.empty()) return request.label_column;
  const input_file file(request.path, {}, request.text_encoding);
  const auto rows = table_in(file, {request.id_column});
  const auto named = rows ? rows->outline().find_key(label_names) : std::nullopt;
  if (!named) file.fail("no column is named as labels. Give --label-column, or --labels FILE.");
  return rows->outline().columns[*named];
}

bool has_named_column(const std::filesystem::path& path, const std::string& name,
                      const std::string& text_encoding) {
  if (name.empty() || canonical_integer(name)) return false;
  const auto rows = table_in(input_file(path, {}, text_encoding), {name});
  return rows && rows->outline().find_column(name);
}

text_list read_column(const labels_request& request, std::string_view flag, const vertex_ids& ids) {
  const input_file file(request.path, {}, request.text_encoding);
  if (file.format() == file_format::graphml) {
    return labels_in_table(*read_graphml(file).nodes, request, flag, ids);
  }
  if (file.format() == file_format::npy) return counted_labels(file, labels_in_array(file), ids);
  if (!file.holds_rows()) file.fail("labels cannot be read from a sparse matrix.");
  const auto is_vertex = [&](std::string_view id) { return ids.find(id).has_value(); };
  if (file.format() == file_format::text && !is_label_table(file, is_vertex)) {
    return counted_labels(file, labels_in_lines(file, ids.size()), ids);
  }
  const auto rows = open_vertex_table(file, {request.label_column, request.id_column}, is_vertex);
  return labels_in_table(*rows, request, flag, ids);
}

}  // namespace amil::files
