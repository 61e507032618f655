// A table in a text file. The file is cut at fixed offsets, and a first pass finds each piece's
// rows and lines, so that the second can write straight to its place and name a bad line.
#pragma once

#include <cstdint>
#include <vector>

#include "adapters/files/table.hpp"
#include "adapters/files/text/records.hpp"

namespace amil::files {

struct text_layout {
  table_outline outline;
  dialect form;
  std::uint64_t body_offset = 0;
  std::uint64_t body_line = 1;
  std::size_t required_cells = 0;  // a row may lack the others
};

class text_table final : public table {
 public:
  text_table(const input_file& source, const text_layout& layout);

  void scan(std::size_t piece, const row_visitor& visit) const override;
  std::optional<std::string_view> plain_text(std::size_t piece) const override;

 private:
  struct extent {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    std::uint64_t rows = 0;
    std::uint64_t lines = 0;
    std::uint64_t first_line = 0;
    bool plain = false;
    std::string_view fault{};  // what is wrong with the row after the last
  };

  std::string_view load(std::uint64_t begin, std::uint64_t end) const;
  std::uint64_t guess_begin(std::uint64_t cut, std::uint64_t stop) const;
  extent measure(std::uint64_t begin, std::uint64_t stop) const;
  void mend_extents(std::uint64_t body_offset, std::uint64_t first_cut);

  dialect form_;
  std::size_t required_cells_;
  std::vector<extent> extents_;
};

}  // namespace amil::files
