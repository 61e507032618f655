#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "adapters/files/bytes/limits.hpp"
#include "adapters/files/collective.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/formats/sparse_matrix.hpp"
#include "adapters/files/graph/pairs.hpp"
#include "adapters/files/text/cells.hpp"
#include "adapters/files/text/layout.hpp"

namespace amil::files {
namespace {

struct market_header {
  sparse_matrix shape;
  bool pattern = false;
  float mirror = 0;  // what an entry is multiplied by across the diagonal; 0 in a general matrix
  std::uint64_t listed = 0;
  text_layout layout;

  // An array lists its columns in turn, and of a symmetric one only the lower triangle.
  std::uint64_t first_row(std::uint64_t column) const {
    return mirror == 0 ? 0 : column + (mirror < 0 ? 1 : 0);
  }
  std::uint64_t listed_before(std::uint64_t column) const {
    return column * (shape.rows - first_row(0)) - (mirror == 0 ? 0 : column * (column - 1) / 2);
  }
};

market_header parse_banner(const input_file& file, std::string_view banner) {
  text_row words;
  std::string written;
  ops::write_words(banner, written);
  ops::for_each_term(written, [&](std::string_view word) { words.emplace_back(word); });
  if (words.size() > 4 && words[3] == "unsigned") words.erase(words.begin() + 3);  // SciPy's
  words.resize(5);
  const std::string& field = words[3];
  const std::string& symmetry = words[4];
  market_header header;
  header.shape.dense = words[2] == "array";
  header.pattern = field == "pattern";
  header.mirror = symmetry == "symmetric" ? 1 : symmetry == "skew" ? -1 : 0;
  const bool real = field == "real" || field == "double" || field == "integer";
  if (words[1] != "matrix" || (!header.shape.dense && words[2] != "coordinate") ||
      (!real && (!header.pattern || header.shape.dense)) ||
      (header.mirror == 0 && symmetry != "general")) {
    throw error(
        fmt::format("{}:1: the Matrix Market type {} is not supported. Use a real, integer "
                    "or pattern matrix that is general, symmetric or skew-symmetric.",
                    file.name(), shown(trimmed(banner))));
  }
  header.shape.format = fmt::format("Matrix Market, {} {} {}", words[2], field, symmetry);
  return header;
}

market_header parse_market_header(const input_file& file) {
  const std::string_view text = without_byte_order_mark(file.head());
  const dialect form{.line_end = line_end_of(text)};
  market_header header =
      parse_banner(file, text.substr(0, text.find(form.line_end, text.find('%'))));
  sparse_matrix& shape = header.shape;
  record_reader reader(text, form);
  std::vector<std::uint64_t> sizes;
  const bool found = reader.next();
  for (const std::string_view cell : reader.cells()) {
    if (const auto size = canonical_integer(cell)) sizes.push_back(*size);
  }
  if (!found || sizes.size() != reader.cells().size() || sizes.size() != (shape.dense ? 2 : 3)) {
    throw error(fmt::format("{}:{}: expected the numbers of rows{}.", file.name(), reader.line(),
                            shape.dense ? " and columns" : ", columns and entries"));
  }
  shape.rows = sizes[0];
  shape.columns = sizes[1];
  check_declared_shape(file, shape.rows, shape.columns);
  if (header.mirror != 0 && shape.rows != shape.columns) {
    file.fail("it is symmetric but not square.");
  }
  header.listed = shape.dense ? header.listed_before(shape.columns) : sizes[2];
  const std::size_t width = shape.dense ? 1 : header.pattern ? 2 : 3;
  header.layout = {
      .outline = {.format = shape.format, .columns = text_row(width), .separator = ' '},
      .form = form,
      .body_offset = file.head().size() - text.size() + reader.position(),
      .body_line = reader.next_line(),
      .required_cells = width};
  return header;
}

arc_list read_coordinates(const table& body, const market_header& header, matrix_use use) {
  pair_columns columns;
  columns.matrix_values = use != matrix_use::weighted_arcs;
  if (!header.pattern && use != matrix_use::arcs) columns.weight = 2;
  auto entries = read_pairs(body, columns, number_role::row);
  const number_range rows{1, header.shape.rows + 1};
  const number_range others{1, header.shape.columns + 1};
  if (!entries || !rows.has(ops::range_of(body.ranks(), entries->sources)) ||
      !others.has(ops::range_of(body.ranks(), entries->targets))) {
    fail_at_stray(body, columns, rows, others, [&](std::string_view cell) {
      return fmt::format("the index {} is outside the {} x {} matrix, which counts from 1.",
                         shown(cell), rows.size(), others.size());
    });
  }
  entries->shift(-1);
  return std::move(*entries);
}

arc_list read_array(const table& body, const market_header& header, matrix_use use) {
  const pair_columns columns{.weight = 0, .matrix_values = use != matrix_use::weighted_arcs};
  arc_list entries;
  entries.weighted = true;
  entries.resize(body.rows());
  for_each_piece(body.ranks(), body.pieces(), [&](std::size_t piece) {
    std::uint64_t column = 0;
    body.scan(piece, [&](const table_row& row) {
      const std::uint64_t place = body.rows_before() + row.index;
      for (std::uint64_t step = 1 << 30; header.listed_before(column + 1) <= place; step /= 2) {
        const std::uint64_t next = column + step;
        if (next < header.shape.columns && header.listed_before(next) <= place) column = next;
      }
      entries.sources[row.index] = header.first_row(column) + place - header.listed_before(column);
      entries.targets[row.index] = column;
      entries.weights[row.index] = weight_of(body, row, columns);
    });
  });
  return entries;
}

void add_mirror_entries(arc_list& entries, float sign) {
  for (std::size_t i = 0, listed = entries.size(); i < listed; ++i) {
    if (entries.sources[i] == entries.targets[i]) continue;
    entries.sources.push_back(entries.targets[i]);
    entries.targets.push_back(entries.sources[i]);
    if (entries.weighted) entries.weights.push_back(sign * entries.weights[i]);
  }
}

// In an array, a zero is the absence of an edge.
void drop_zero_entries(arc_list& entries, bool keep_weights) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries.weights[i] == 0) continue;
    entries.sources[kept] = entries.sources[i];
    entries.targets[kept] = entries.targets[i];
    entries.weights[kept++] = std::abs(entries.weights[i]);
  }
  entries.weighted = keep_weights;
  entries.resize(kept);
}

}  // namespace

void check_declared_shape(const input_file& file, std::uint64_t rows, std::uint64_t columns) {
  const auto limit = std::min<std::uint64_t>(AMIL_MAX_VERTICES, max_declared_size(file.size()));
  if (std::max(rows, columns) <= limit) return;
  file.fail(
      fmt::format("it declares {} rows and {} columns, and the limit for a file of {} bytes "
                  "is {} of each.",
                  rows, columns, file.size(), limit));
}

std::pair<sparse_matrix, std::uint64_t> peek_matrix_market(const input_file& file) {
  const market_header header = parse_market_header(file);
  return {header.shape, header.listed};
}

sparse_matrix read_matrix_market(const input_file& file, matrix_use use) {
  const market_header header = parse_market_header(file);
  const text_table body(file, header.layout);
  if (body.total_rows() != header.listed) {
    file.fail(fmt::format("its header declares {} entries, but it lists {}.{}", header.listed,
                          body.total_rows(),
                          body.total_rows() < header.listed ? " It was probably cut short." : ""));
  }
  sparse_matrix matrix = header.shape;
  matrix.entries =
      matrix.dense ? read_array(body, header, use) : read_coordinates(body, header, use);
  const bool as_arcs = use != matrix_use::attributes;
  if (header.mirror != 0 && (matrix.dense || !as_arcs)) {
    add_mirror_entries(matrix.entries, header.mirror);
  }
  if (matrix.dense && as_arcs) drop_zero_entries(matrix.entries, use == matrix_use::weighted_arcs);
  return matrix;
}

}  // namespace amil::files
