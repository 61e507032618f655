// Rows of text cells, in pieces that threads can scan at once. Edge lists, vertex tables and both
// halves of a GraphML file are tables, so one set of rules serves them all.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/files/bytes/input_file.hpp"
#include "adapters/files/text_list.hpp"
#include "ops/runtime/buffer.hpp"

namespace amil::files {

using text_row = std::vector<std::string>;

// The same on every rank.
struct table_outline {
  std::string format;  // in words, for the summary
  text_row columns;    // distinct names; "column 1" and so on without a header
  bool has_header = false;
  char separator = 0;
  std::vector<text_row> sample{};     // the first rows, each with a cell for every column
  std::vector<bool> declared_text{};  // columns that the file itself types as strings
  std::vector<std::string> notes{};
  text_row declared_types{};     // GraphML's attr.type of each column, or empty
  text_row earlier_embedding{};  // the columns that a GraphML output of amil added

  // Up to 1,000 rows or 65,536 cells, and 8 rows however wide they are.
  static bool wants_sample(std::size_t rows, std::size_t cells) {
    return rows < 8 || (rows < 1000 && cells < 1 << 16);
  }
  bool wants_sample() const { return wants_sample(sample.size(), sample.size() * columns.size()); }

  std::optional<std::size_t> find_column(std::string_view name_or_position) const;
  // The first of `keys` that is a column's `name_key`.
  std::optional<std::size_t> find_key(std::span<const std::string_view> keys) const;
};

struct table_row {
  std::span<const std::string_view> cells;  // one for every column, valid during the visit
  std::uint64_t index;                      // among this rank's rows
  std::uint64_t place;                      // for `fail`
};

using row_visitor = std::function<void(const table_row&)>;

class table {
 public:
  table(const table&) = delete;
  table& operator=(const table&) = delete;
  virtual ~table() = default;

  const input_file& file() const { return file_; }
  const ops::ranks& ranks() const { return file_.ranks(); }
  const table_outline& outline() const { return outline_; }
  std::size_t width() const { return outline_.columns.size(); }
  // Throws, listing the columns, if there is no such column.
  std::size_t column(std::string_view name_or_position, std::string_view flag) const;

  std::size_t pieces() const { return starts_.size() - 1; }
  std::uint64_t start_of(std::size_t piece) const { return starts_[piece]; }
  std::uint64_t rows() const { return starts_.back(); }
  std::uint64_t rows_before() const { return rows_before_; }  // on lower ranks
  std::uint64_t total_rows() const { return total_rows_; }

  virtual void scan(std::size_t piece, const row_visitor& visit) const = 0;
  // The same, for a visitor that looks at these cells alone.
  virtual void scan_columns(std::size_t piece, std::span<const std::size_t> /*wanted*/,
                            const row_visitor& visit) const {
    scan(piece, visit);
  }
  // A binary file's numbers need not pass through text. A missing one is NaN.
  virtual bool stores_numbers(std::size_t /*column*/) const { return false; }
  virtual void copy_numbers(std::size_t /*piece*/, std::size_t /*column*/, double* /*out*/) const {}
  // The piece's lines, ended and padded with 8 more bytes, if each is a row and none has a quote.
  virtual std::optional<std::string_view> plain_text(std::size_t /*piece*/) const { return {}; }
  // Every rank calls these.
  void scan_all(const row_visitor& visit) const;
  text_list texts_of(std::size_t column) const;
  // Several columns in one scan of the `wanted` ones, which `also` may look at.
  std::vector<text_list> texts_of(std::span<const std::size_t> columns,
                                  std::span<const std::size_t> wanted,
                                  const row_visitor& also) const;
  ops::buffer<double> numbers_of(std::size_t stored_column) const;

  [[noreturn]] void fail(std::uint64_t place, std::string_view message) const;
  // Every rank calls it, with a row among those of all ranks.
  [[noreturn]] void fail_at_row(std::uint64_t row,
                                const std::function<std::string(const table_row&)>& message) const;

 protected:
  table(input_file file, table_outline outline);
  void set_pieces(std::span<const std::uint64_t> row_counts);
  virtual std::uint64_t line_at(std::uint64_t place) const { return place; }

 private:
  input_file file_;
  table_outline outline_;
  std::vector<std::uint64_t> starts_{0};
  std::uint64_t rows_before_ = 0;
  std::uint64_t total_rows_ = 0;
};

// Whether a column option says "none".
bool is_none(std::string_view choice);

}  // namespace amil::files
