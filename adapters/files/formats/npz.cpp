#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "adapters/files/collective.hpp"
#include "adapters/files/formats/npy.hpp"
#include "adapters/files/formats/sparse_matrix.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

// The arrays of a file that scipy.sparse.save_npz wrote.
class npz_archive {
 public:
  explicit npz_archive(const input_file& file) : file_(file), bytes_(file.all()) {
    zip_source_t* source = zip_source_buffer_create(bytes_.data(), bytes_.size(), 0, nullptr);
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (archive_) return;
    zip_source_free(source);
    fail_damaged();
  }

  [[noreturn]] void fail_damaged() const { file_.fail("the .npz file is damaged or cut short."); }

  bool has(const std::string& name) const {
    return zip_name_locate(archive_.get(), (name + ".npy").c_str(), 0) >= 0;
  }

  std::string member(const std::string& name) const {
    zip_stat_t status;
    if (zip_stat(archive_.get(), (name + ".npy").c_str(), 0, &status) != 0) {
      file_.fail(
          fmt::format("it has no array '{}', so scipy.sparse.save_npz did not write it. "
                      "Save a dense array with numpy.save.",
                      name));
    }
    constexpr std::uint64_t best_deflate_ratio = 1032;
    if (status.size > best_deflate_ratio * bytes_.size()) fail_damaged();
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> stream(
        zip_fopen_index(archive_.get(), status.index, 0), zip_fclose);
    // Asking for one byte more reaches the end, where the checksum is compared.
    std::string bytes(status.size + 1, 0);
    const auto size = static_cast<zip_int64_t>(status.size);
    if (!stream || zip_fread(stream.get(), bytes.data(), bytes.size()) != size ||
        zip_fread(stream.get(), &bytes.back(), 1) != 0) {
      fail_damaged();
    }
    bytes.pop_back();
    return bytes;
  }

  template <class Number>
  ops::buffer<Number> numbers(const std::string& name) const {
    const npy_array array(input_file(fmt::format("{}/{}.npy", file_.name(), name), member(name)));
    return array.load_rows<Number>(0, array.rows());
  }

  template <class Index>
  ops::buffer<Index> indices(const std::string& name, std::uint64_t end) const {
    const auto values = numbers<double>(name);
    if (!std::ranges::all_of(values, [&](double value) { return value >= 0 && value < end; })) {
      file_.fail(fmt::format("its array '{}' holds a number that is out of range.", name));
    }
    return {values.begin(), values.end()};
  }

  std::string layout() const {
    std::string bytes = member("format");
    bytes.erase(0, parse_npy_header(file_.name(), bytes).data_offset);
    std::erase(bytes, '\0');
    return bytes;
  }

 private:
  input_file file_;
  std::string bytes_;
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive_{nullptr, zip_discard};
};

// The row of each entry of a CSR matrix, or the column of each entry of a CSC matrix.
ops::buffer<std::uint32_t> expand_offsets(const npz_archive& archive, std::uint64_t lines,
                                          std::uint64_t entries) {
  const auto offsets = archive.indices<std::uint64_t>("indptr", entries + 1);
  if (offsets.size() != lines + 1 || offsets[0] != 0 || offsets.back() != entries ||
      !std::ranges::is_sorted(offsets)) {
    archive.fail_damaged();
  }
  ops::buffer<std::uint32_t> owners(entries);
  for (std::size_t line = 0; line < lines; ++line) {
    std::fill(owners.data() + offsets[line], owners.data() + offsets[line + 1], line);
  }
  return owners;
}

void read_archive(const input_file& file, sparse_matrix& matrix) {
  const npz_archive archive(file);
  matrix.format = archive.layout();
  const auto shape = archive.indices<std::uint64_t>("shape", std::uint64_t{1} << 63);
  if (shape.size() != 2) file.fail("it is no matrix: it does not have two dimensions.");
  matrix.rows = shape[0];
  matrix.columns = shape[1];
  check_declared_shape(file, matrix.rows, matrix.columns);
  arc_list& entries = matrix.entries;
  if (matrix.format == "csr") {
    entries.targets = archive.indices<std::uint32_t>("indices", matrix.columns);
    entries.sources = expand_offsets(archive, matrix.rows, entries.targets.size());
  } else if (matrix.format == "csc") {
    entries.sources = archive.indices<std::uint32_t>("indices", matrix.rows);
    entries.targets = expand_offsets(archive, matrix.columns, entries.sources.size());
  } else if (matrix.format == "coo" && archive.has("coords")) {
    const auto both =
        archive.indices<std::uint32_t>("coords", std::max(matrix.rows, matrix.columns));
    const auto middle = both.begin() + both.size() / 2;
    entries.sources.assign(both.begin(), middle);
    entries.targets.assign(middle, both.end());
    if (ops::range_of({}, entries.sources).end > matrix.rows ||
        ops::range_of({}, entries.targets).end > matrix.columns) {
      archive.fail_damaged();
    }
  } else if (matrix.format == "coo") {
    entries.sources = archive.indices<std::uint32_t>("row", matrix.rows);
    entries.targets = archive.indices<std::uint32_t>("col", matrix.columns);
  } else {
    file.fail(fmt::format("the sparse layout {} is not supported. Save matrix.tocsr().",
                          shown(matrix.format)));
  }
  if (entries.weighted) entries.weights = archive.numbers<float>("data");
  if (entries.targets.size() != entries.size() ||
      (entries.weighted && entries.weights.size() != entries.size())) {
    archive.fail_damaged();
  }
}

}  // namespace

sparse_matrix read_npz(const input_file& file, matrix_use use) {
  const ops::ranks& ranks = file.ranks();
  sparse_matrix matrix;
  matrix.entries.weighted = use != matrix_use::arcs;
  together(ranks, [&] {
    if (ranks.own() == 0) read_archive(file, matrix);
  });
  matrix.format = "SciPy sparse matrix, " + broadcast(ranks, matrix.format);
  matrix.rows = ranks.total(matrix.rows);
  matrix.columns = ranks.total(matrix.columns);
  return matrix;
}

}  // namespace amil::files
