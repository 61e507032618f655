// Results for each vertex, as CSV on standard output or as a CSV, TSV or Parquet file.
#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/cli/command.hpp"
#include "adapters/files/bytes/output_file.hpp"
#include "adapters/files/vertex_ids.hpp"

namespace amil::cli {

flag table_flag(std::filesystem::path& target);

// An id as a cell that a spreadsheet keeps as it is.
std::string id_cell(const files::vertex_ids& ids, std::size_t row);

class table_output {
 public:
  // An empty path is standard output. Throws if the path cannot be written, or is an input.
  table_output(const std::filesystem::path& path, std::span<const std::filesystem::path> inputs);

  char separator() const { return separator_.front(); }
  // Cells must be escaped already.
  std::string line(std::initializer_list<std::string_view> cells) const;
  void write(std::string_view text);
  // Formats on all threads, and writes in order. append(text, i) adds about `lines_each` lines.
  void write_lines(std::size_t count, const std::function<void(std::string&, std::size_t)>& append,
                   std::size_t lines_each = 1);
  void commit();

 private:
  std::string_view separator_;
  std::optional<files::output_file> file_;
  std::filesystem::path parquet_path_;
  std::vector<std::string> pieces_;
  std::string held_;  // for Parquet, whose columns are written one after another
};

}  // namespace amil::cli
