#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adapters/files/collective.hpp"
#include "adapters/files/columns/table_cells.hpp"
#include "adapters/files/columns/vertex_table.hpp"
#include "adapters/files/embedding/embedding.hpp"
#include "adapters/files/embedding/embedding_format.hpp"
#include "adapters/files/embedding/escape.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/formats/graphml_output.hpp"
#include "adapters/files/formats/npy.hpp"
#include "adapters/files/graph/numbering.hpp"
#include "adapters/files/text/cells.hpp"
#include "adapters/files/text/layout.hpp"

namespace amil::files {
namespace {

vertex_ids compact_ids(text_list ids) {
  const auto first = first_of_consecutive({}, ids);
  return first ? vertex_ids(*first, ids.size()) : vertex_ids(std::move(ids));
}

embedding embedding_in_array(const input_file& file) {
  const npy_array array(file);
  const auto values = array.load_rows<float>(0, array.rows());
  embedding found{vertex_ids(0, array.rows()), array.columns(), {values.begin(), values.end()}};
  std::error_code absent;
  if (!std::filesystem::exists(ids_path(file.name()), absent)) return found;
  const input_file list(ids_path(file.name()));
  const std::string bytes = list.all();
  text_list ids;
  for (const std::string_view line : lines_of(without_byte_order_mark(bytes))) {
    if (!line.empty()) ids.push_back(percent_unescaped(line, reserved_in_lines));
  }
  if (ids.size() != array.rows()) {
    list.fail(
        fmt::format("it has {} ids, but {} has {} rows.", ids.size(), file.name(), array.rows()));
  }
  found.ids = compact_ids(std::move(ids));
  return found;
}

// The counts of rows and of dimensions, alone on the first line.
std::optional<std::pair<std::uint64_t, std::uint64_t>> word2vec_shape(const input_file& file) {
  const std::string_view head = without_byte_order_mark(file.head());
  const std::string_view line = trimmed(head.substr(0, head.find_first_of("\r\n")));
  const auto rows = canonical_integer(line.substr(0, line.find(' ')));
  const auto dimensions = canonical_integer(line.substr(line.find(' ') + 1));
  if (!rows || !dimensions || line.find(' ') == std::string_view::npos) return std::nullopt;
  return std::pair(*rows, *dimensions);
}

bool read_word2vec_values(std::string_view line, std::span<float> values) {
  const char* next = line.data() + std::min(line.find(' '), line.size());
  const char* const last = line.data() + line.size();
  for (float& value : values) {
    if (next == last || *next != ' ') return false;
    next = scan_float(next + 1, last, value);
    if (next == nullptr) return false;
  }
  return trimmed({next, last}).empty();
}

embedding embedding_in_word2vec(const input_file& file, std::uint64_t rows,
                                std::uint64_t dimensions) {
  const std::string bytes = file.all();
  std::vector<std::string_view> lines = lines_of(bytes);
  while (trimmed(lines.back()).empty()) lines.pop_back();
  if (lines.size() != rows + 1 || dimensions > bytes.size() / std::max<std::uint64_t>(rows, 1)) {
    file.fail(
        fmt::format("its first line declares {} rows of {} numbers, which the {} lines below "
                    "do not hold.",
                    rows, dimensions, lines.size() - 1));
  }
  embedding found{{}, dimensions, std::vector<float>(rows * dimensions)};
  constexpr std::size_t block = 512;
  std::vector<text_list> ids(ops::ceil_div(rows, block));
  for_each_piece({}, ids.size(), [&](std::size_t piece) {
    for (std::size_t row = piece * block; row < std::min(rows, (piece + 1) * block); ++row) {
      const std::string_view line = lines[row + 1];
      if (!read_word2vec_values(line,
                                std::span(found.values).subspan(row * dimensions, dimensions))) {
        throw error(
            fmt::format("{}:{}: expected an id and {} numbers.", file.name(), row + 2, dimensions));
      }
      ids[piece].push_back(percent_unescaped(line.substr(0, line.find(' ')), reserved_in_word2vec));
    }
  });
  found.ids = compact_ids(join_texts(ids));
  return found;
}

embedding embedding_in_table(const table& rows) {
  using reading = table_cells::reading;
  const bool graphml = rows.file().format() == file_format::graphml;
  const auto id_column = choose_id_column(rows, "");
  std::vector<reading> readings;
  for (const std::string& name : rows.outline().columns) {
    const bool is_value = !graphml || name.starts_with("embedding_");
    readings.push_back(readings.size() == id_column ? reading::text
                       : is_value                   ? reading::number
                                                    : reading::skip);
  }
  table_cells cells(rows, readings);
  embedding found{vertex_ids(0, rows.rows()),
                  cells.slot_count(),
                  {cells.numbers().begin(), cells.numbers().end()}};
  if (!id_column) return found;
  const text_list& ids = cells.texts(*id_column);
  found.ids = compact_ids(make_texts(ids.size(), [&](std::size_t row) {
    return graphml ? ids[row] : without_formula_guard(ids[row]);
  }));
  return found;
}

embedding embedding_in(const input_file& file) {
  if (file.format() == file_format::npy) return embedding_in_array(file);
  if (file.format() == file_format::graphml) return embedding_in_table(*read_graphml(file).nodes);
  if (file.format() != file_format::text) file.fail("a sparse matrix is no embedding.");
  if (const auto shape = word2vec_shape(file)) {
    return embedding_in_word2vec(file, shape->first, shape->second);
  }
  return embedding_in_table(*open_vertex_table(file, {}));
}

}  // namespace

embedding read_embedding(const std::filesystem::path& path) {
  const input_file file(path);
  embedding found = embedding_in(file);
  if (found.dimensions == 0) file.fail("it holds no embedding.");
  const auto bad = std::ranges::find_if_not(found.values, [](float v) { return std::isfinite(v); });
  if (bad != found.values.end()) {
    file.fail(fmt::format("vertex {} has a value that is missing or not finite.",
                          shown(found.ids[(bad - found.values.begin()) / found.dimensions])));
  }
  return found;
}

}  // namespace amil::files
