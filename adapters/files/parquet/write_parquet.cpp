// A row group is encoded as a file of its own, whose pages are then laid end to end under one
// footer. So threads and ranks encode at once, and no row passes through rank 0.
#include <arrow/io/interfaces.h>
#include <parquet/column_writer.h>
#include <parquet/file_writer.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "adapters/files/bytes/shared_output.hpp"
#include "adapters/files/collective.hpp"
#include "adapters/files/parquet/parquet.hpp"

namespace amil::files {
namespace {

constexpr std::string_view parquet_magic = "PAR1";
constexpr std::size_t rows_per_group = 1 << 16;

// Tells the writer the offsets that its pages will have in the whole file, and keeps them alone.
class page_sink final : public arrow::io::OutputStream {
 public:
  // Without `out`, the bytes are only counted.
  void begin_pages(std::uint64_t offset, char* out) {
    position_ = offset;
    out_ = out;
  }
  std::uint64_t end_pages() {
    out_ = nullptr;
    return position_;
  }

  using OutputStream::Write;
  arrow::Status Write(const void* bytes, std::int64_t count) override {
    if (out_ != nullptr) out_ = std::copy_n(static_cast<const char*>(bytes), count, out_);
    position_ += count;
    return arrow::Status::OK();
  }
  arrow::Result<std::int64_t> Tell() const override { return static_cast<std::int64_t>(position_); }
  arrow::Status Close() override { return arrow::Status::OK(); }
  bool closed() const override { return false; }

 private:
  std::uint64_t position_ = 0;
  char* out_ = nullptr;
};

std::shared_ptr<parquet::schema::GroupNode> schema_of(const std::vector<parquet_field>& fields) {
  using namespace parquet;
  constexpr std::array types{Type::BYTE_ARRAY, Type::INT64, Type::DOUBLE,
                             Type::FLOAT};  // as in the variant
  schema::NodeVector nodes;
  for (const parquet_field& field : fields) {
    const Type::type type = types[field.values.index()];
    nodes.push_back(schema::PrimitiveNode::Make(
        field.name, Repetition::REQUIRED,
        type == Type::BYTE_ARRAY ? LogicalType::String() : LogicalType::None(), type));
  }
  return std::static_pointer_cast<schema::GroupNode>(
      schema::GroupNode::Make("schema", Repetition::REQUIRED, nodes));
}

// Writes the columns of one row group, in their order.
class column_encoder {
 public:
  // Floats take the same room whatever they are, so `only_sizes` does not fetch them.
  column_encoder(parquet::RowGroupWriter& group, std::size_t first, std::size_t count,
                 bool only_sizes)
      : group_(group), first_(first), count_(count), only_sizes_(only_sizes) {}

  void operator()(const text_list& texts) {
    std::vector<parquet::ByteArray> values(count_);
    for (std::size_t row = 0; row < count_; ++row) values[row] = texts[first_ + row];
    write<parquet::ByteArrayType>(values.data());
  }
  void operator()(const std::vector<std::int64_t>& integers) {
    write<parquet::Int64Type>(&integers[first_]);
  }
  void operator()(const std::vector<double>& numbers) {
    write<parquet::DoubleType>(&numbers[first_]);
  }
  void operator()(const strided_floats& floats) {
    if (only_sizes_) {
      panel_.resize(count_, 0);
      return write<parquet::FloatType>(panel_.data());
    }
    const std::size_t left = floats.column / panel_columns * panel_columns;
    const float* corner = &floats.matrix[first_ * floats.stride + left];
    if (std::exchange(corner_, corner) != corner) {
      transpose_panel(floats.stride, std::min(panel_columns, floats.stride - left));
    }
    write<parquet::FloatType>(&panel_[(floats.column - left) * panel_stride()]);
  }

 private:
  static constexpr std::size_t panel_columns = 16;  // One cache line of each row.

  // Padded, or all columns would compete for the same cache sets.
  std::size_t panel_stride() const { return count_ + panel_columns; }

  void transpose_panel(std::size_t stride, std::size_t columns) {
    panel_.resize(columns * panel_stride());
    for (std::size_t row = 0; row < count_; ++row) {
      for (std::size_t j = 0; j < columns; ++j) {
        panel_[j * panel_stride() + row] = corner_[row * stride + j];
      }
    }
  }

  template <class Type>
  void write(const typename Type::c_type* values) {
    static_cast<parquet::TypedColumnWriter<Type>*>(group_.NextColumn())
        ->WriteBatch(static_cast<std::int64_t>(count_), nullptr, nullptr, values);
  }

  parquet::RowGroupWriter& group_;
  std::size_t first_;
  std::size_t count_;
  bool only_sizes_;
  const float* corner_ = nullptr;  // Where `panel_` came from.
  ops::buffer<float> panel_;
};

struct encoded_group {
  std::uint64_t end = 0;
  std::shared_ptr<parquet::FileMetaData> metadata;
};

encoded_group encode_group(const std::vector<parquet_field>& fields, std::size_t first,
                           std::size_t count, std::uint64_t offset, char* out) {
  // Floats neither repeat nor compress.
  const auto plain = parquet::WriterProperties::Builder()
                         .compression(arrow::Compression::UNCOMPRESSED)
                         ->disable_dictionary()
                         ->disable_statistics()
                         ->disable_write_page_index()
                         ->build();
  const auto sink = std::make_shared<page_sink>();
  const auto file = parquet::ParquetFileWriter::Open(sink, schema_of(fields), plain);
  sink->begin_pages(offset, out);
  if (count != 0) {
    parquet::RowGroupWriter* group = file->AppendRowGroup();
    column_encoder encoder(*group, first, count, out == nullptr);
    for (const parquet_field& field : fields) std::visit(encoder, field.values);
    group->Close();
  }
  const std::uint64_t end = sink->end_pages();
  file->Close();
  return {end, file->metadata()};
}

std::string footer_of(const std::vector<parquet_field>& fields, const text_row& groups) {
  const auto whole = encode_group(fields, 0, 0, 0, nullptr).metadata;
  for (const std::string& group : groups) {
    auto size = static_cast<std::uint32_t>(group.size());
    whole->AppendRowGroups(*parquet::FileMetaData::Make(group.data(), &size));
  }
  const std::string footer = whole->SerializeToString();
  const auto size = static_cast<std::uint32_t>(footer.size());
  return footer + std::string(reinterpret_cast<const char*>(&size), sizeof size) +
         std::string(parquet_magic);
}

}  // namespace

void write_parquet(shared_output& file, const ops::ranks& ranks, std::size_t rows,
                   const std::vector<parquet_field>& fields) {
  // A group's offsets depend on the sizes of those before it, so each is encoded twice.
  std::vector<std::uint64_t> starts(ops::ceil_div(rows, rows_per_group) + 1);
  ops::parallel_blocks(rows, rows_per_group, [&](std::size_t first, std::size_t count) {
    starts[first / rows_per_group + 1] = encode_group(fields, first, count, 0, nullptr).end;
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  const std::uint64_t offset = parquet_magic.size() + sum_before(ranks, starts.back());
  text_row groups(starts.size() - 1);
  file.append_once(parquet_magic);
  // Ranks write once, side by side. One alone writes in rounds, which need few fresh pages.
  const std::size_t round = ranks.count() > 1 ? groups.size() : 2 * ops::usable_threads(0);
  ops::buffer<char> pages;
  std::size_t done = 0;
  do {
    const std::size_t end = std::min(done + round, groups.size());
    pages.clear();
    pages.resize(starts[end] - starts[done]);
    ops::parallel_for(end - done, [&](std::size_t i) {
      const std::size_t first = (done + i) * rows_per_group;
      const std::uint64_t start = starts[done + i];
      groups[done + i] = encode_group(fields, first, std::min(rows_per_group, rows - first),
                                      offset + start, pages.data() + (start - starts[done]))
                             .metadata->SerializeToString();
    });
    file.append_bytes({pages.data(), pages.size()});
    done = end;
  } while (done < groups.size());
  groups = gather_texts(ranks, std::move(groups));
  file.append_once(ranks.own() == 0 ? footer_of(fields, groups) : "");
}

}  // namespace amil::files
