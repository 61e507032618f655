#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "adapters/files/collective.hpp"
#include "adapters/files/parquet/parquet.hpp"
#include "adapters/files/parquet/row_groups.hpp"

namespace amil::files {
namespace {

struct column_source {
  std::size_t array;
  std::optional<std::size_t> item;  // of a vector
};

// The length of an array's lists, if they hold numbers and all that are not empty have one length.
std::optional<std::size_t> vector_width(const ops::ranks& ranks, const row_groups& decoded,
                                        std::size_t array) {
  std::uint64_t shortest = UINT64_MAX;
  std::uint64_t longest = 0;
  for (const auto& group : decoded.groups) {
    if (group[array]->type_id() != arrow::Type::LIST) continue;
    const auto& lists = static_cast<const arrow::ListArray&>(*group[array]);
    if (lists.value_type()->id() == arrow::Type::STRING) shortest = 0;
    for (std::int64_t row = 0; row < lists.length(); ++row) {
      const std::uint64_t length = lists.IsValid(row) ? lists.value_length(row) : 0;
      if (length != 0) shortest = std::min(shortest, length);
      longest = std::max(longest, length);
    }
  }
  longest = std::ranges::max(ranks.all_gather(longest));
  return smallest_of(ranks, shortest) == longest && longest != 0 ? std::optional(longest)
                                                                 : std::nullopt;
}

class parquet_table final : public table {
 public:
  parquet_table(const input_file& file, table_outline outline, row_groups decoded,
                std::vector<column_source> sources)
      : table(file, std::move(outline)),
        decoded_(std::move(decoded)),
        sources_(std::move(sources)) {
    // About as many cells as in a piece of text.
    const auto piece_rows =
        static_cast<std::int64_t>(std::max<std::size_t>(256, light_block / width()));
    std::vector<std::uint64_t> counts;
    for (std::size_t group = 0; group < decoded_.groups.size(); ++group) {
      const std::int64_t rows = decoded_.groups[group][0]->length();
      for (std::int64_t first = 0; first < rows; first += piece_rows) {
        places_.push_back({group, first});
        counts.push_back(std::min(piece_rows, rows - first));
      }
    }
    set_pieces(counts);
    for (std::size_t column = 0; column < width(); ++column) {
      bool has_text = false;
      for (std::size_t group = 0; group < decoded_.groups.size(); ++group) {
        has_text = has_text || !cells_of(group, column).holds_numbers();
      }
      text_counts_.push_back(has_text ? 1 : 0);
    }
    ranks().sum(text_counts_);
  }

  void scan(std::size_t piece, const row_visitor& visit) const override {
    std::vector<std::size_t> all(width());
    std::iota(all.begin(), all.end(), 0);
    scan_columns(piece, all, visit);
  }

  void scan_columns(std::size_t piece, std::span<const std::size_t> wanted,
                    const row_visitor& visit) const override {
    std::vector<arrow_cells> readers;
    readers.reserve(wanted.size());
    for (const std::size_t column : wanted)
      readers.push_back(cells_of(places_[piece].group, column));
    std::vector<std::string_view> cells(width());
    std::int64_t row = places_[piece].first;
    for (std::uint64_t index = start_of(piece); index < start_of(piece + 1); ++index, ++row) {
      for (std::size_t i = 0; i < wanted.size(); ++i) cells[wanted[i]] = readers[i].text(row);
      visit({cells, index, rows_before() + index + 1});
    }
  }

  bool stores_numbers(std::size_t column) const override { return text_counts_[column] == 0; }

  void copy_numbers(std::size_t piece, std::size_t column, double* out) const override {
    const arrow_cells cells = cells_of(places_[piece].group, column);
    std::int64_t row = places_[piece].first;
    std::generate_n(out, start_of(piece + 1) - start_of(piece),
                    [&] { return cells.number(row++); });
  }

 private:
  struct piece_place {
    std::size_t group;
    std::int64_t first;
  };

  arrow_cells cells_of(std::size_t group, std::size_t column) const {
    return {*decoded_.groups[group][sources_[column].array], sources_[column].item};
  }

  row_groups decoded_;
  std::vector<column_source> sources_;
  std::vector<piece_place> places_;
  std::vector<std::uint64_t> text_counts_;  // the ranks on which each column holds text
};

// The first rows of all ranks.
void take_sample(const ops::ranks& ranks, const row_groups& decoded,
                 const std::vector<column_source>& sources, table_outline& outline) {
  const std::size_t width = sources.size();
  std::uint64_t rows = 0;
  for (const auto& group : decoded.groups) rows += group[0]->length();
  rows = sum_before(ranks, rows);
  text_row cells;
  for (const auto& group : decoded.groups) {
    for (std::int64_t row = 0;
         row < group[0]->length() && table_outline::wants_sample(rows, rows * width);
         ++row, ++rows) {
      for (const auto& [array, item] : sources)
        cells.emplace_back(arrow_cells(*group[array], item).text(row));
    }
  }
  cells = gather_texts(ranks, std::move(cells));
  for (auto row = cells.begin(); row != cells.end(); row += width)
    outline.sample.emplace_back(row, row + width);
}

}  // namespace

void require_parquet(const std::filesystem::path& /*path*/, error::side /*where*/) {}

std::unique_ptr<table> open_parquet(const input_file& file) {
  row_groups decoded = read_row_groups(file);
  if (decoded.names.empty()) file.fail("it has no column of numbers or text.");
  table_outline outline{
      .format = "Parquet", .columns = {}, .has_header = true, .notes = decoded.notes};
  if (file.parts().size() > 1) outline.format += fmt::format(", in {} parts", file.parts().size());
  std::vector<column_source> sources;
  for (std::size_t array = 0; array < decoded.names.size(); ++array) {
    const std::string& name = decoded.names[array];
    const auto width = vector_width(file.ranks(), decoded, array);
    for (std::size_t item = 0; item < width.value_or(1); ++item) {
      sources.push_back({array, width ? std::optional(item) : std::nullopt});
      outline.columns.push_back(width ? fmt::format("{}[{}]", name, item) : name);
      outline.declared_text.push_back(decoded.declared_text[array]);
    }
  }
  take_sample(file.ranks(), decoded, sources, outline);
  return std::make_unique<parquet_table>(file, std::move(outline), std::move(decoded),
                                         std::move(sources));
}

}  // namespace amil::files
