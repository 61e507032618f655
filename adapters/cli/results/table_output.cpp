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
                               const std::function<void(std::string&, std::size_t)>& append,
                               std::size_t lines_each) {
  constexpr std::size_t lines_per_piece = 1024;
  constexpr std::size_t pieces_per_round = 64;  // Each round reuses the memory of the last.
  const std::size_t size = ops::ceil_div(lines_per_piece, std::max<std::size_t>(lines_each, 1));
  pieces_.resize(2 * pieces_per_round);
  std::span<const std::string> ready;
  const auto write_ready = [&] {
    for (const std::string& piece : ready) write(piece);
  };
  for (std::size_t start = 0, half = 0; start < count;
       start += pieces_per_round * size, half ^= 1) {
    const std::size_t round = std::min(pieces_per_round * size, count - start);
    const std::span next(&pieces_[half * pieces_per_round], ops::ceil_div(round, size));
    const auto format = [&](std::size_t first, std::size_t length) {
      std::string piece = std::move(next[first / size]);
      piece.clear();
      for (std::size_t i = first; i < first + length; ++i) append(piece, start + i);
      next[first / size] = std::move(piece);
    };
    ops::parallel_invoke({write_ready, [&] { ops::parallel_blocks(round, size, format); }});
    ready = next;
  }
  write_ready();
}

void table_output::commit() {
  if (file_) file_->commit();
  if (!parquet_path_.empty())
    files::write_as_parquet(parquet_path_, held_, {"confidence", "score", "similarity"});
}

}  // namespace amil::cli
