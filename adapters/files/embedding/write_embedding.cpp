#include <fmt/compile.h>
#include <fmt/format.h>

#include <stdexcept>

#include "adapters/files/bytes/shared_output.hpp"
#include "adapters/files/collective.hpp"
#include "adapters/files/embedding/embedding.hpp"
#include "adapters/files/embedding/embedding_format.hpp"
#include "adapters/files/embedding/escape.hpp"
#include "adapters/files/embedding/ids_file.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/formats/graphml_output.hpp"
#include "adapters/files/formats/npy.hpp"
#include "adapters/files/parquet/parquet.hpp"
#include "adapters/files/text/cells.hpp"
#include "plugin/abi/communicator.hpp"

namespace amil::files {
namespace {

enum class output_format : std::uint8_t { npy, csv, tsv, word2vec, graphml, parquet };

output_format output_format_of(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".npy") return output_format::npy;
  if (extension == ".csv" || (extension.empty() && storage::is_stream(path)))
    return output_format::csv;
  if (extension == ".tsv") return output_format::tsv;
  if (extension == ".graphml") return output_format::graphml;
  if (extension == ".parquet") {
    require_parquet(path, error::side::output);
    return output_format::parquet;
  }
  for (const char* name : {".txt", ".vec", ".emb", ".w2v", ".word2vec"}) {
    if (extension == name) return output_format::word2vec;
  }
  throw error(fmt::format("{}: the extension chooses the format, and must be .npy, .csv, .tsv, "
                          ".parquet, .graphml, or for word2vec text .txt, .vec, .emb or .w2v.",
                          path.string()),
              error::side::output);
}

// The shortest digits that give each float back.
void append_values(std::string& out, std::span<const float> values, char separator) {
  constexpr std::size_t longest = 20;
  const std::size_t start = out.size();
  out.resize(start + values.size() * longest + 1);
  char* next = out.data() + start;
  for (const float value : values) {
    *next++ = separator;
    next = fmt::format_to(next, FMT_COMPILE("{}"), value);
  }
  *next++ = '\n';
  out.resize(next - out.data());
}

class embedding_writer {
 public:
  embedding_writer(const std::filesystem::path& path, const dataset& data,
                   std::span<const float> values, std::size_t dimensions, const ops::ranks& ranks)
      : path_(path),
        data_(data),
        values_(values),
        dimensions_(dimensions),
        ranks_(ranks),
        total_rows_(ranks.total<std::uint64_t>(data.ids.size())),
        file_(path, ranks) {}

  void write(output_format format) {
    if (format == output_format::npy) return write_npy();
    if (format == output_format::csv) write_table(',');
    if (format == output_format::tsv) write_table('\t');
    if (format == output_format::word2vec) write_word2vec();
    if (format == output_format::graphml) write_graphml();
    if (format == output_format::parquet) write_columns();
    file_.commit();
  }

 private:
  std::span<const float> row_values(std::size_t row) const {
    return values_.subspan(row * dimensions_, dimensions_);
  }

  void write_npy() {
    file_.append_once(npy_float_header(total_rows_, dimensions_));
    file_.append_bytes({reinterpret_cast<const char*>(values_.data()), values_.size_bytes()});
    ids_file(path_, data_.ids, ranks_).commit_with(file_);
  }

  void write_table(char separator) {
    std::string header = "id";
    for (std::size_t index = 0; index < dimensions_; ++index) {
      header += separator + dimension_name(index);
    }
    file_.append_once(header + '\n');
    file_.append_rows(data_.ids.size(), dimensions_, [&](std::string& out, std::size_t row) {
      out += data_.ids.first_number() ? data_.ids[row] : csv_cell(data_.ids[row]);
      append_values(out, row_values(row), separator);
    });
  }

  void write_columns() {
    text_list ids;
    for (std::size_t row = 0; row < data_.ids.size(); ++row) ids.push_back(data_.ids[row]);
    std::vector<parquet_field> fields;
    fields.push_back(field_of_texts("id", std::move(ids), ranks_));
    for (std::size_t index = 0; index < dimensions_; ++index) {
      fields.push_back({dimension_name(index), strided_floats{values_, index, dimensions_}});
    }
    write_parquet(file_, ranks_, data_.ids.size(), fields);
  }

  void write_word2vec() {
    file_.append_once(fmt::format("{} {}\n", total_rows_, dimensions_));
    file_.append_rows(data_.ids.size(), dimensions_, [&](std::string& out, std::size_t row) {
      out += percent_escaped(data_.ids[row], reserved_in_word2vec);
      append_values(out, row_values(row), ' ');
    });
  }

  void write_graphml() {
    if (!data_.carried) throw std::logic_error("GraphML needs a dataset read with carry_data");
    file_.append_once(graphml_opening(data_, dimensions_));
    file_.append_rows(data_.ids.size(), 4 * dimensions_, [&](std::string& out, std::size_t row) {
      append_graphml_vertex(out, data_, row, row_values(row));
    });
    const std::vector<std::string>& edges = data_.carried->edges;
    file_.append_parts(edges.size(),
                       [&](std::size_t part) { return std::string_view(edges[part]); });
    file_.append_once(graphml_closing);
  }

  const std::filesystem::path& path_;
  const dataset& data_;
  std::span<const float> values_;
  std::size_t dimensions_;
  ops::ranks ranks_;
  std::uint64_t total_rows_;
  shared_output file_;
};

}  // namespace

bool carries_data(const std::filesystem::path& path) { return extension_of(path) == ".graphml"; }

std::vector<std::filesystem::path> embedding_outputs(const std::filesystem::path& path) {
  if (output_format_of(path) == output_format::npy) return {path, ids_path(path)};
  return {path};
}

void check_embedding_output(const std::filesystem::path& path,
                            std::span<const std::filesystem::path> inputs) {
  for (const std::filesystem::path& output : embedding_outputs(path)) check_output(output, inputs);
}

bool check_embedding_ids(const std::filesystem::path& path, const dataset& data,
                         const amil_communicator* communicator) {
  return output_format_of(path) == output_format::npy &&
         ids_file(path, data.ids, ranks_of(communicator)).check();
}

void write_embedding(const std::filesystem::path& path, const dataset& data,
                     std::span<const float> values, std::size_t dimensions,
                     const amil_communicator* communicator) {
  if (values.size() != data.ids.size() * dimensions) {
    throw std::logic_error("the embedding does not have a row for each vertex");
  }
  const output_format format = output_format_of(path);
  embedding_writer(path, data, values, dimensions, ranks_of(communicator)).write(format);
}

}  // namespace amil::files
