#include "adapters/files/parquet/row_groups.hpp"

#include <arrow/array/concatenate.h>
#include <arrow/array/util.h>
#include <arrow/builder.h>
#include <arrow/chunked_array.h>
#include <arrow/io/file.h>
#include <arrow/io/memory.h>
#include <arrow/scalar.h>
#include <arrow/util/key_value_metadata.h>
#include <arrow/util/uri.h>
#include <fmt/format.h>
#include <parquet/arrow/reader.h>
#include <parquet/exception.h>

#include <nlohmann/json.hpp>

#include <algorithm>

#include "adapters/files/bytes/limits.hpp"
#include "adapters/files/collective.hpp"
#include "adapters/files/error.hpp"
#include "adapters/files/text/cells.hpp"

namespace amil::files {
namespace {

// Each task opens its file anew, which costs time for every column that the file has.
constexpr std::size_t most_tasks_per_group = 8;

struct part_file {
  std::filesystem::path path;
  std::shared_ptr<arrow::Buffer> bytes{};  // of a pipe
  std::shared_ptr<parquet::FileMetaData> metadata{};
  std::shared_ptr<arrow::Schema> schema{};
  // Spark's partitionBy moves a column into the names of folders: country=NO/part-0.parquet.
  text_row partition_names{};
  text_row partition_values{};

  std::unique_ptr<parquet::arrow::FileReader> open() const {
    std::shared_ptr<arrow::io::RandomAccessFile> source;
    if (bytes) {
      source = std::make_shared<arrow::io::BufferReader>(bytes);
    } else {
      PARQUET_ASSIGN_OR_THROW(source, arrow::io::ReadableFile::Open(path));
    }
    parquet::ReaderProperties checked;
    checked.set_page_checksum_verification(true);
    parquet::ArrowReaderProperties on_this_thread(false);
    on_this_thread.set_pre_buffer(false);
    parquet::arrow::FileReaderBuilder builder;
    PARQUET_THROW_NOT_OK(builder.Open(source, checked, metadata));
    PARQUET_ASSIGN_OR_THROW(auto reader, builder.properties(on_this_thread)->Build());
    return reader;
  }

  // Arrow's faults become the readers' own.
  void attempt(const std::function<void()>& work) const try {
    work();
  } catch (const parquet::ParquetException& cause) {
    throw error(fmt::format("{}: it cannot be read as Parquet: {}", path.string(), cause.what()));
  }
};

struct group_place {
  const part_file* part;
  int index;
  std::int64_t first_row;  // in its part
  std::int64_t rows;
};

// pandas stores an index such as 1, 2, 3 in the metadata alone.
struct range_index {
  std::string name;
  std::int64_t start = 0;
  std::int64_t step = 1;
};

std::optional<range_index> range_index_of(const arrow::Schema& schema) try {
  if (!schema.metadata()) return std::nullopt;
  const auto index =
      nlohmann::json::parse(schema.metadata()->Get("pandas").ValueOr("")).at("index_columns").at(0);
  const range_index found{index.at("name").is_string() ? index.at("name").get<std::string>() : "",
                          index.at("start").get<std::int64_t>(),
                          index.at("step").get<std::int64_t>()};
  const bool plain = found.name.empty() && found.start == 0 && found.step == 1;
  return plain ? std::nullopt : std::optional(found);
} catch (const nlohmann::json::exception&) {
  return std::nullopt;
}

arrow_array values_of(const range_index& index, const group_place& group) {
  arrow::Int64Builder values;
  for (std::uint64_t row = group.first_row; values.length() < group.rows; ++row) {
    PARQUET_THROW_NOT_OK(values.Append(static_cast<std::int64_t>(index.start + row * index.step)));
  }
  PARQUET_ASSIGN_OR_THROW(arrow_array finished, values.Finish());
  return finished;
}

std::vector<part_file> parts_of(const input_file& file) {
  std::vector<part_file> parts;
  if (file.parts().empty() && (file.on_every_rank() || file.ranks().own() == 0)) {
    part_file& whole = parts.emplace_back();
    whole.path = file.name();
    if (file.held_bytes() != 0) whole.bytes = arrow::Buffer::FromString(file.all());
  }
  for (const std::string& path : file.parts()) {
    part_file& part = parts.emplace_back(part_file{path});
    for (const auto& folder : part.path.lexically_relative(file.name()).parent_path()) {
      const std::string name = folder.string();
      const std::size_t equals = name.find('=');
      if (equals == std::string::npos) continue;
      const std::string value = arrow::util::UriUnescape(name.substr(equals + 1));
      part.partition_names.push_back(name.substr(0, equals));
      part.partition_values.push_back(value == "__HIVE_DEFAULT_PARTITION__" ? "" : value);
    }
  }
  return parts;
}

void check_alike(const part_file& part, const part_file& first) {
  const auto kinds = [](const part_file& of) {
    text_row names = of.partition_names;
    for (const auto& field : of.schema->fields()) {
      names.push_back(field->name() + (field->type()->num_fields() == 0 ? "" : "[]"));
      if (!has_plain_form(*field->type())) names.back() += "{}";
    }
    return names;
  };
  if (kinds(part) == kinds(first)) return;
  throw error(fmt::format(
      "{}: its columns are {}, but those of {} are {}. Keep one table in a folder.",
      part.path.string(), shown_list(kinds(part)), first.path.string(), shown_list(kinds(first))));
}

std::vector<group_place> groups_in(const input_file& file, const std::vector<part_file>& parts) {
  std::vector<group_place> groups;
  double cells = 0;
  for (const part_file& part : parts) {
    check_alike(part, parts[0]);
    std::int64_t first_row = 0;
    for (int index = 0; index < part.metadata->num_row_groups(); ++index) {
      const std::int64_t rows = part.metadata->RowGroup(index)->num_rows();
      cells += static_cast<double>(static_cast<std::uint64_t>(rows)) *
               std::max(1, part.schema->num_fields());
      if (cells > static_cast<double>(max_declared_size(file.size()))) {
        file.fail(fmt::format("it declares over {} cells, which is the limit for {} bytes.",
                              max_declared_size(file.size()), file.size()));
      }
      if (rows != 0)
        groups.push_back({&part, index, std::exchange(first_row, first_row + rows), rows});
    }
  }
  return groups;
}

class row_group_reader {
 public:
  explicit row_group_reader(const input_file& file) : file_(file), parts_(parts_of(file)) {
    for_each_piece(file.ranks(), parts_.size(), [&](std::size_t index) {
      part_file& part = parts_[index];
      part.attempt([&] {
        const auto reader = part.open();
        part.metadata = reader->parquet_reader()->metadata();
        PARQUET_THROW_NOT_OK(reader->GetSchema(&part.schema));
      });
    });
  }

  row_groups read() && {
    const ops::ranks& ranks = file_.ranks();
    std::vector<group_place> all;
    together(ranks, [&] {
      all = groups_in(file_, parts_);
      if (!parts_.empty()) choose_columns(parts_[0]);
    });
    const auto [first, count] =
        file_.own_part(ranks.total<std::uint64_t>(ranks.own() == 0 ? all.size() : 0));
    out_.groups.assign(count, std::vector<arrow_array>(out_.names.size()));
    const std::size_t tasks = std::min(out_.names.size(), most_tasks_per_group);
    for_each_piece(ranks, count * tasks, [&, first = first](std::size_t task) {
      const group_place& group = all[first + task / tasks];
      group.part->attempt([&] {
        const auto reader = group.part->open();
        for (std::size_t column = task % tasks; column < out_.names.size(); column += tasks) {
          out_.groups[task / tasks][column] = decode(*reader, group, column);
        }
      });
    });
    // Only rank 0 has seen a pipe.
    const bool speaks = ranks.own() == 0;
    out_.names = gather_texts(ranks, speaks ? out_.names : text_row{});
    out_.notes = gather_texts(ranks, speaks ? out_.notes : text_row{});
    const std::string flags =
        broadcast(ranks, {out_.declared_text.begin(), out_.declared_text.end()});
    out_.declared_text.assign(flags.begin(), flags.end());
    return std::move(out_);
  }

 private:
  // The index comes first, as in the CSV that pandas writes, and the partitions last.
  void choose_columns(const part_file& part) {
    if (parts_.size() == 1) index_ = range_index_of(*part.schema);
    if (index_) out_.names.push_back(index_->name);
    for (int field = 0; field < part.schema->num_fields(); ++field) {
      const std::string& name = part.schema->field(field)->name();
      if (has_plain_form(*part.schema->field(field)->type())) {
        fields_.insert(name == unnamed_index ? fields_.begin() : fields_.end(), field);
      } else {
        out_.notes.push_back(fmt::format(
            "{}: the nested column {} is left out. Flatten it, or in Spark use vector_to_array.",
            file_.name(), shown(name)));
      }
    }
    for (const int field : fields_) {
      const auto& own = *part.schema->field(field);
      out_.declared_text.resize(out_.names.size());
      out_.declared_text.push_back(arrow::is_string(own.type()->id()) ||
                                   own.type()->id() == arrow::Type::DICTIONARY);
      out_.names.push_back(own.name() == unnamed_index ? "" : own.name());
    }
    out_.names.insert(out_.names.end(), part.partition_names.begin(), part.partition_names.end());
    out_.declared_text.resize(out_.names.size());
  }

  arrow_array decode(parquet::arrow::FileReader& reader, const group_place& group,
                     std::size_t column) const {
    if (index_ && column-- == 0) return values_of(*index_, group);
    arrow_array array;
    if (column >= fields_.size()) {
      const arrow::StringScalar value(group.part->partition_values[column - fields_.size()]);
      PARQUET_ASSIGN_OR_THROW(array, arrow::MakeArrayFromScalar(value, group.rows));
    } else {
      std::shared_ptr<arrow::ChunkedArray> chunks;
      PARQUET_THROW_NOT_OK(reader.RowGroup(group.index)->Column(fields_[column])->Read(&chunks));
      if (chunks->length() != group.rows) throw parquet::ParquetException("a column is cut short.");
      array = chunks->chunk(0);
      if (chunks->num_chunks() > 1) {
        PARQUET_ASSIGN_OR_THROW(array, arrow::Concatenate(chunks->chunks()));
      }
    }
    PARQUET_THROW_NOT_OK(array->ValidateFull());
    return in_plain_form(array);
  }

  static constexpr std::string_view unnamed_index = "__index_level_0__";

  const input_file& file_;
  std::vector<part_file> parts_;
  std::optional<range_index> index_;
  std::vector<int> fields_;
  row_groups out_;
};

}  // namespace

row_groups read_row_groups(const input_file& file) { return row_group_reader(file).read(); }

}  // namespace amil::files
