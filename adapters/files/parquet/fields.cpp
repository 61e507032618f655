#include <algorithm>
#include <cmath>

#include "adapters/files/bytes/shared_output.hpp"
#include "adapters/files/embedding/escape.hpp"
#include "adapters/files/parquet/parquet.hpp"
#include "adapters/files/text/cells.hpp"
#include "adapters/files/text/records.hpp"

namespace amil::files {

parquet_field field_of_texts(std::string name, text_list texts, const ops::ranks& ranks) {
  std::vector<std::int64_t> integers;
  while (integers.size() < texts.size()) {
    const auto integer = canonical_integer(texts[integers.size()]);
    if (!integer) break;
    integers.push_back(static_cast<std::int64_t>(*integer));
  }
  if (ranks.any(integers.size() < texts.size())) return {std::move(name), std::move(texts)};
  return {std::move(name), std::move(integers)};
}

void write_as_parquet(const std::filesystem::path& path, std::string_view csv,
                      const text_row& fractions) {
  record_reader reader(csv, {.separator = ','});
  reader.next();
  const text_row names(reader.cells().begin(), reader.cells().end());
  std::vector<text_list> columns(names.size());
  std::size_t rows = 0;
  for (; reader.next(); ++rows) {
    for (std::size_t column = 0; column < names.size(); ++column) {
      columns[column].push_back(without_formula_guard(reader.cells().at(column)));
    }
  }
  if (reader.found_fault() != record_reader::fault::none) {
    throw error(path.string() + ": Parquet cannot hold an id with a null character.",
                error::side::output);
  }
  std::vector<parquet_field> fields;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (std::ranges::count(fractions, names[column]) == 0) {
      fields.push_back(field_of_texts(names[column], std::move(columns[column]), {}));
      continue;
    }
    std::vector<double> numbers(rows);
    for (std::size_t row = 0; row < rows; ++row)
      numbers[row] = plain_double(columns[column][row]).value_or(NAN);
    fields.push_back({names[column], std::move(numbers)});
  }
  shared_output file(path, {});
  write_parquet(file, {}, rows, fields);
  file.commit();
}

}  // namespace amil::files
