// A vertex table's cells as the library's columns: plain numbers as doubles, and all else as text.
// What they mean is the library's to judge.
#pragma once

#include <amil/c/ids.h>

#include <memory>
#include <optional>
#include <vector>

#include "adapters/files/collective.hpp"
#include "adapters/files/dataset.hpp"
#include "adapters/files/table.hpp"

namespace amil::files {

class table_columns {
 public:
  // `keys` are the columns that may hold ids or types, which are kept as text.
  table_columns(std::shared_ptr<const table> rows, const dataset_request& request,
                const std::vector<std::size_t>& keys);
  table_columns(const table_columns&) = delete;
  table_columns& operator=(const table_columns&) = delete;

  // The cells of a key, for this rank's rows.
  const text_list& texts(std::size_t column) const { return cells_[column].texts.value(); }

  // Moves the rows to the ranks that own their vertices.
  void deal_out(const shares& owners, const amil_match& match,
                std::optional<std::size_t> id_column);
  // After that.
  const amil_table& view() const { return view_; }

 private:
  struct cells {
    std::optional<text_list> texts;
    ops::buffer<double> numbers;
  };

  void choose(const dataset_request& request);
  std::vector<std::size_t> read(const std::vector<std::size_t>& as_text,
                                const std::vector<std::size_t>& as_numbers);

  std::shared_ptr<const table> rows_;
  std::string type_;
  std::optional<std::size_t> label_column_;
  std::vector<cells> cells_;
  text_row chosen_names_;
  std::vector<amil_choice> choices_;
  std::vector<amil_column> columns_;
  std::vector<const amil_column*> pointers_;
  amil_table view_{};
};

// The user's choice or, where the table has such a column, the one that a model was trained with.
std::string choice_for(const table& rows, const std::string& chosen, const std::string& inherited);

}  // namespace amil::files
