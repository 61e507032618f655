#include "adapters/files/formats/word2vec.hpp"

#include <fmt/format.h>

#include "adapters/files/derived_table.hpp"
#include "adapters/files/embedding/embedding_format.hpp"
#include "adapters/files/embedding/escape.hpp"
#include "adapters/files/text/cells.hpp"
#include "adapters/files/text/layout.hpp"

namespace amil::files {

std::unique_ptr<table> open_word2vec(const input_file& file) {
  const std::string_view text = without_byte_order_mark(file.head());
  text_layout layout{.outline = {.format = "word2vec text",
                                 .columns = {"id"},
                                 .has_header = true,
                                 .separator = ' '},
                     .form = {.line_end = line_end_of(text), .verbatim = true}};
  record_reader reader(text, layout.form);
  if (!reader.next() || reader.cells().size() != 2) return nullptr;
  const auto rows = canonical_integer(reader.cells()[0]);
  const auto dimensions = canonical_integer(reader.cells()[1]);
  layout.body_offset = file.head().size() - text.size() + reader.position();
  layout.body_line = reader.next_line();
  if (!rows || !dimensions || !reader.next() || reader.cells().size() != *dimensions + 1)
    return nullptr;

  table_outline& outline = layout.outline;
  layout.required_cells = *dimensions + 1;
  outline.columns.resize(layout.required_cells);
  do {
    outline.sample.emplace_back(reader.cells().begin(), reader.cells().end())
        .resize(*dimensions + 1);
    outline.sample.back()[0] = percent_unescaped(reader.cells()[0], reserved_in_word2vec);
  } while (outline.wants_sample() && reader.next());
  const auto lines = std::make_shared<text_table>(file, layout);
  if (lines->total_rows() != *rows) {
    if (*dimensions < 2) return nullptr;  // then the first line is a row like the others
    file.fail(fmt::format("its first line declares {} rows of {} numbers, but {} rows follow.",
                          *rows, *dimensions, lines->total_rows()));
  }
  const auto unescape = [](const table_row& row, const derived_table::row_sink& sink) {
    if (row.cells[0].find('%') == std::string_view::npos) return sink(row.cells);
    const std::string id = percent_unescaped(row.cells[0], reserved_in_word2vec);
    std::vector<std::string_view> cells(row.cells.begin(), row.cells.end());
    cells[0] = id;
    sink(cells);
  };
  return std::make_unique<derived_table>(lines, outline, unescape,
                                         derived_table::growth::one_for_one);
}

}  // namespace amil::files
