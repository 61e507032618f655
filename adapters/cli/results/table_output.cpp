#include "adapters/cli/results/table_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string/predicate.hpp>

#include <cstdio>

#include "adapters/files/embedding/escape.hpp"
#include "adapters/files/parquet/parquet.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::cli {

flag table_flag(std::filesystem::path& target) {
  return {"--output", "FILE", "CSV, or what .tsv or .parquet says. [standard output]", &target};
}

std::string id_cell(const files::vertex_ids& ids, std::size_t row) {
  return ids.first_number() ? ids[row] : files::csv_cell(ids[row]);
}

table_output::table_output(const std::filesystem::path& path,
                           std::span<const std::filesystem::path> inputs)
    : separator_(boost::iends_with(path.string(), ".tsv") ? "\t" : ",") {
  if (path.empty()) return;
  files::check_output(path, inputs);
  if (boost::iends_with(path.string(), ".parquet")) {
    files::require_parquet(path, files::error::side::output);
    parquet_path_ = path;
  } else {
    file_.emplace(path);
  }
}

std::string table_output::line(std::initializer_list<std::string_view> cells) const {
  return fmt::format("{}\n", fmt::join(cells.begin(), cells.end(), separator_));
}

void table_output::write(std::string_view text) {
  if (file_) {
    file_->write(text);
  } else if (!parquet_path_.empty()) {
    held_ += text;
  } else if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    throw failure(exit_code::output, "cannot write to standard output.");
  }
}

void table_output::write_lines(std::size_t count,
                               const std::function<std::string(std::size_t)>& line_at) {
  constexpr std::size_t lines_per_piece = 512;
  constexpr std::size_t lines_per_round = 128 * lines_per_piece;  // Bounds the text in memory.
  for (std::size_t start = 0; start < count; start += lines_per_round) {
    const std::size_t round = std::min(lines_per_round, count - start);
    std::vector<std::string> pieces(ops::ceil_div(round, lines_per_piece));
    ops::parallel_blocks(round, lines_per_piece, [&](std::size_t first, std::size_t lines) {
      std::string piece;
      for (std::size_t i = first; i < first + lines; ++i) piece += line_at(start + i);
      pieces[first / lines_per_piece] = std::move(piece);
    });
    for (const std::string& piece : pieces) write(piece);
  }
}

void table_output::commit() {
  if (file_) file_->commit();
  if (!parquet_path_.empty())
    files::write_as_parquet(parquet_path_, held_, {"confidence", "score", "similarity"});
}

}  // namespace amil::cli
