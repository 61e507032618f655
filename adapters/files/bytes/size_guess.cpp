#include "adapters/files/bytes/size_guess.hpp"

#include <algorithm>

#include "adapters/files/error.hpp"
#include "adapters/files/formats/npy.hpp"
#include "adapters/files/formats/sparse_matrix.hpp"
#include "adapters/files/text/layout.hpp"

namespace amil::files {
namespace {

// pugixml's tree beside the text.
constexpr std::uint64_t graphml_bytes_per_byte = 4;

struct file_size_guess {
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;
  std::uint64_t entries = 0;
  std::uint64_t bytes = 0;
};

// From windows all through the file, since sorted ids grow longer towards its end.
std::uint64_t guess_lines(const input_file& file) {
  constexpr std::uint64_t windows = 8;
  std::string window(std::min<std::uint64_t>(file.size() / windows, 1 << 15), 0);
  if (window.empty()) return 0;
  const char line_end = line_end_of(file.head());
  double lines = 0;
  for (std::uint64_t index = 0; index < windows; ++index) {
    file.copy((file.size() - window.size()) / (2 * windows) * (2 * index + 1), window.size(),
              window.data());
    lines += std::ranges::count(window, line_end);
  }
  return lines * file.size() / (windows * window.size());
}

file_size_guess guess_file(const std::filesystem::path& path, bool holds_edges) {
  if (input_file::needs_unpacking(path)) return {.bytes = std::filesystem::file_size(path)};
  const input_file file(path);
  switch (file.format()) {
    case file_format::npy: {
      const npy_array array(file);
      if (!holds_edges) return {array.rows(), array.columns()};
      const std::uint64_t pairs = std::max(array.rows(), array.columns());
      return {.entries = pairs, .bytes = 8 * pairs};
    }
    case file_format::matrix_market: {
      const auto [shape, listed] = peek_matrix_market(file);
      const std::uint64_t entries = std::min(listed, file.size() / 2);
      return {shape.rows, shape.columns, shape.dense ? 0 : entries,
              (holds_edges ? 8 : 12) * entries};
    }
    case file_format::text: {
      const std::uint64_t lines = guess_lines(file);
      if (holds_edges) return {.entries = lines, .bytes = 8 * lines};
      // Quoted text may span lines, and columns may be ignored: only plain numbers count.
      if (file.head().find('"') != std::string_view::npos) return {};
      const first_rows head(file, false);
      std::uint64_t numeric = 0;
      for (std::size_t column = 1; column < head.width(); ++column) {
        numeric += head.numeric_below(column);
      }
      return {.rows = lines, .bytes = 4 * lines * numeric};
    }
    default:
      return {.bytes =
                  file.size() * (file.format() == file_format::npz ? 2 : graphml_bytes_per_byte)};
  }
}

}  // namespace

std::optional<dataset_size> guess_size(const dataset_request& request) try {
  const auto guess = [](const std::filesystem::path& path, bool holds_edges) {
    std::error_code unknown;
    const bool regular = std::filesystem::is_regular_file(path, unknown);
    return regular ? std::optional(guess_file(path, holds_edges)) : std::nullopt;
  };
  const auto edges = guess(request.edges.empty() ? request.graph : request.edges, true);
  if (!edges) return std::nullopt;
  const auto features = guess(request.features_path(), false).value_or(file_size_guess{});
  const bool all_columns = request.columns.empty() && request.ignore_columns.empty();
  return dataset_size{std::max(edges->rows, features.rows), edges->entries, features.columns,
                      features.entries, edges->bytes + (all_columns ? features.bytes : 0)};
} catch (const error&) {
  return std::nullopt;
}

}  // namespace amil::files
