#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adapters/files/collective.hpp"
#include "adapters/files/columns/vertex_table.hpp"
#include "adapters/files/embedding/embedding.hpp"
#include "adapters/files/embedding/embedding_format.hpp"
#include "adapters/files/embedding/escape.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/formats/graphml.hpp"
#include "adapters/files/formats/graphml_vectors.hpp"
#include "adapters/files/formats/npy.hpp"
#include "adapters/files/formats/word2vec.hpp"
#include "adapters/files/text/cells.hpp"
#include "adapters/files/text/layout.hpp"

namespace amil::files {
namespace {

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
  found.ids = vertex_ids::compacted(std::move(ids));
  return found;
}

// GraphML and Parquet may hold other data beside the embedding: in columns with its names, or in a
// vector.
std::vector<std::size_t> dimension_columns(const table& rows,
                                           std::optional<std::size_t> id_column) {
  const auto those = [&](bool (*is_wanted)(std::string_view)) {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < rows.width(); ++column) {
      if (column != id_column && is_wanted(rows.outline().columns[column]))
        columns.push_back(column);
    }
    return columns;
  };
  const file_format format = rows.file().format();
  if (format != file_format::text) {
    auto named = those(is_dimension_name);
    if (format == file_format::graphml || !named.empty()) return named;
    if (those([](std::string_view name) { return name.ends_with("[0]"); }).size() == 1) {
      return those([](std::string_view name) { return name.ends_with(']'); });
    }
  }
  return those([](std::string_view) { return true; });
}

void read_dimensions(const table& rows, std::size_t piece, const std::vector<std::size_t>& columns,
                     float* out) {
  if (std::ranges::all_of(columns,
                          [&](std::size_t column) { return rows.stores_numbers(column); })) {
    std::vector<double> stored(rows.start_of(piece + 1) - rows.start_of(piece));
    for (std::size_t index = 0; index < columns.size(); ++index) {
      rows.copy_numbers(piece, columns[index], stored.data());
      for (std::size_t row = 0; row < stored.size(); ++row)
        out[row * columns.size() + index] = stored[row];
    }
    return;
  }
  rows.scan(piece, [&](const table_row& row) {
    for (const std::size_t column : columns) {
      const std::string_view cell = row.cells[column];
      auto value = plain_float(cell);
      if (!value) value = is_missing(cell) ? NAN : written_float(cell, ',');
      if (!value) rows.fail(row.place, shown(cell) + " is not a number.");
      *out++ = *value;
    }
  });
}

embedding embedding_in_table(const table& rows) {
  const auto id_column = choose_id_column(rows, "");
  const std::vector<std::size_t> columns = dimension_columns(rows, id_column);
  embedding found{vertex_ids(0, rows.rows()), columns.size(), {}};
  found.values.resize(rows.rows() * columns.size());
  for_each_piece({}, rows.pieces(), [&](std::size_t piece) {
    read_dimensions(rows, piece, columns,
                    found.values.data() + rows.start_of(piece) * columns.size());
  });
  if (!id_column) return found;
  // Only CSV and TSV guard their cells against spreadsheets.
  const bool guarded = rows.file().format() == file_format::text && rows.outline().separator != ' ';
  const text_list ids = rows.texts_of(*id_column);
  found.ids = vertex_ids::compacted(make_texts(ids.size(), [&](std::size_t row) {
    return !guarded ? ids[row] : without_formula_guard(ids[row]);
  }));
  return found;
}

embedding embedding_in(const input_file& file) {
  if (file.format() == file_format::npy) return embedding_in_array(file);
  if (file.format() == file_format::graphml) {
    auto plain = read_graphml_vectors(file);
    if (!plain) return embedding_in_table(*read_graphml(file).nodes);
    return {vertex_ids::compacted(std::move(plain->ids)), plain->dimensions,
            std::move(plain->values)};
  }
  if (!file.holds_rows()) file.fail("a sparse matrix is no embedding.");
  const auto vectors = file.format() == file_format::text ? open_word2vec(file) : nullptr;
  return vectors ? embedding_in_table(*vectors) : embedding_in_table(*open_vertex_table(file, {}));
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
