// Only in a build with Arrow. Arrow's own writer makes the inputs, and its own reader checks the
// outputs.
#include <arrow/io/file.h>
#include <arrow/json/from_string.h>
#include <arrow/table.h>
#include <arrow/util/key_value_metadata.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>

#include <numeric>
#include <random>

#include "adapters/files/embedding/embedding.hpp"
#include "adapters/files/parquet/parquet.hpp"
#include "plugin/abi/communicator.hpp"
#include "test/files/support.hpp"
#include "test/fuzz/read_bytes.hpp"
#include "test/support/thread_ranks.hpp"

namespace amil::test {

struct json_column {
  std::string name;
  std::shared_ptr<arrow::DataType> type;
  std::string values;
};

struct parquet_fixture : file_fixture {
  // In row groups of two rows.
  std::filesystem::path save_parquet(const std::string& name,
                                     const std::vector<json_column>& columns,
                                     const std::string& pandas = "") const {
    arrow::FieldVector fields;
    arrow::ArrayVector arrays;
    for (const json_column& column : columns) {
      fields.push_back(arrow::field(column.name, column.type));
      arrays.push_back(*arrow::json::ArrayFromJSONString(column.type, column.values));
    }
    const auto rows = arrow::Table::Make(
        arrow::schema(fields, arrow::key_value_metadata({"pandas"}, {pandas})), arrays);
    std::filesystem::create_directories((folder / name).parent_path());
    BOOST_REQUIRE(parquet::arrow::WriteTable(
                      *rows, arrow::default_memory_pool(),
                      *arrow::io::FileOutputStream::Open(folder / name), 2,
                      parquet::default_writer_properties(),
                      parquet::ArrowWriterProperties::Builder().store_schema()->build())
                      .ok());
    return folder / name;
  }

  static std::shared_ptr<arrow::Table> loaded(const std::filesystem::path& path) {
    const auto reader = *parquet::arrow::OpenFile(*arrow::io::ReadableFile::Open(path),
                                                  arrow::default_memory_pool());
    return *(*reader->GetRecordBatchReader())->ToTable();
  }

  // A line for the names, and one for each of this rank's rows.
  static std::string lines_in(const files::table& rows) {
    std::string text;
    const auto add = [&](const auto& cells) {
      for (const auto& cell : cells) (text += cell) += ';';
      text += '\n';
    };
    if (rows.ranks().own() == 0) add(rows.outline().columns);
    for (std::size_t piece = 0; piece < rows.pieces(); ++piece) {
      rows.scan(piece, [&](const files::table_row& row) { add(row.cells); });
    }
    return text;
  }

  static std::string lines_in(const std::filesystem::path& path) {
    return lines_in(*files::open_parquet(files::input_file(path)));
  }
};

BOOST_FIXTURE_TEST_SUITE(parquet_files, parquet_fixture)

BOOST_AUTO_TEST_CASE(edges_of_any_type_give_the_graph_of_their_text) {
  for (const auto& type : {arrow::int8(), arrow::int64(), arrow::uint64(), arrow::float64()}) {
    request.edges = save_parquet("e", {{"weight", arrow::float32(), "[0.1, null, 2]"},
                                       {"dst", type, "[1, 2, 0]"},
                                       {"src", type, "[0, 1, 2]"}});
    BOOST_CHECK_EQUAL(arcs_of(files::read_dataset(request)), "0>1:0.1 1>2:1 2>0:2");
  }
  for (const auto& type : {arrow::utf8(), arrow::large_utf8(), arrow::binary(),
                           arrow::dictionary(arrow::int32(), arrow::utf8())}) {
    request.edges = save_parquet("e", {{"a", type, R"(["x", "é,", "007"])"},
                                       {"b", type, R"(["é,", "007", "x"])"},
                                       {"weight", arrow::int32(), "[3, null, 2]"}});
    BOOST_CHECK_EQUAL(arcs_of(files::read_dataset(request)), "x>é,:3 é,>007:1 007>x:2");
  }
  request.edges = save_parquet(
      "e", {{"a", arrow::int64(), "[9007199254740993]"}, {"b", arrow::int64(), "[-4]"}});
  BOOST_CHECK_EQUAL(arcs_of(files::read_dataset(request)), "9007199254740993>-4");
}

BOOST_AUTO_TEST_CASE(every_flat_type_becomes_a_cell_and_nested_ones_are_reported) {
  const auto path = save_parquet(
      "t", {{"on", arrow::boolean(), "[true, null]"},
            {"day", arrow::date32(), "[1, null]"},
            {"at", arrow::timestamp(arrow::TimeUnit::MILLI, "Asia/Tokyo"), "[1500, null]"},
            {"cost", arrow::decimal128(5, 2), R"(["1.50", null])"},
            {"v", arrow::fixed_size_list(arrow::float32(), 2), "[[0.5, 1], [2, null]]"},
            {"tags", arrow::list(arrow::utf8()), R"([["a", "b"], null])"},
            {"seen", arrow::list(arrow::int16()), "[[4], [5, 6]]"},
            {"deep", arrow::struct_({arrow::field("x", arrow::int8())}), "[[1], [2]]"},
            {"__index_level_0__", arrow::utf8(), R"(["p", "q"])"}});
  const auto rows = files::open_parquet(files::input_file(path));
  BOOST_CHECK_EQUAL(lines_in(*rows),
                    "column 1;on;day;at;cost;v[0];v[1];tags;seen;\n"
                    "p;true;1970-01-02;1970-01-01 00:00:01.500;1.50;0.5;1;a|b;4;\n"
                    "q;;;;;2;;;5|6;\n");
  BOOST_CHECK(rows->outline().notes.at(0).find("'deep'") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(an_index_that_pandas_keeps_in_the_metadata_gives_the_ids) {
  request.edges = save("edges", "10 30\n");
  request.features = save_parquet(
      "t", {{"x", arrow::float64(), "[0.5, 1.5, 4]"}},
      R"({"index_columns": [{"kind": "range", "name": "id", "start": 10, "step": 10}]})");
  CHECK_LIST(ids_of(files::read_dataset(request).ids), {"10", "20", "30"});
}

BOOST_AUTO_TEST_CASE(ranks_share_the_row_groups_of_a_folder_of_parts) {
  save_parquet("t/town=a%2Fb/part-10.parquet", {{"n", arrow::int64(), "[4, 5]"}});
  save_parquet("t/town=a%2Fb/part-2.parquet", {{"n", arrow::int32(), "[1, 2, 3]"}});
  save_parquet("t/town=c/part-0.parquet", {{"n", arrow::int64(), "[]"}});
  save_parquet("t/town=c/part-1.parquet", {{"n", arrow::int64(), "[6]"}});
  save("t/_SUCCESS", "");
  save("t/town=c/.part-1.parquet.crc", "crc");
  const auto lines_on_two_ranks = [](const std::filesystem::path& path) {
    strings lines(2);
    on_ranks(2, [&](const amil_communicator& team) {
      lines[team.rank] = lines_in(*files::open_parquet(files::input_file(path, ranks_of(&team))));
    });
    return lines;
  };
  CHECK_LIST(lines_on_two_ranks(folder / "t"),
             {"n;town;\n1;a/b;\n2;a/b;\n3;a/b;\n", "4;a/b;\n5;a/b;\n6;c;\n"});
  CHECK_LIST(
      lines_on_two_ranks(save_gzipped("t.gz", contents_of(folder / "t/town=c/part-1.parquet"))),
      {"n;\n6;\n", ""});
  save_parquet("t/town=d/part-0.parquet", {{"m", arrow::int64(), "[7]"}});
  CHECK_REFUSED(lines_in(folder / "t"), "Keep one table in a folder");
  std::filesystem::create_directory(folder / "t/_temporary");
  CHECK_REFUSED(lines_in(folder / "t"), "has not finished");
}

BOOST_AUTO_TEST_CASE(an_embedding_that_ranks_write_together_is_one_file) {
  constexpr std::size_t share = 70000;  // two row groups
  floats all(3 * share * 2);
  std::iota(all.begin(), all.end(), 0.5F);
  on_ranks(3, [&](const amil_communicator& team) {
    files::dataset part;
    part.ids = files::vertex_ids(5 + team.rank * share, share);
    files::write_embedding(folder / "z.parquet", part,
                           std::span(all).subspan(team.rank * share * 2, share * 2), 2, &team);
  });
  BOOST_CHECK_EQUAL(loaded(folder / "z.parquet")->schema()->ToString(),
                    "id: int64 not null\nembedding_0: float not null\nembedding_1: float not null");
  const files::embedding found = files::read_embedding(folder / "z.parquet");
  BOOST_CHECK(found.values == all);
  BOOST_CHECK(found.ids.first_number() == 5U);

  files::write_embedding(folder / "z.parquet", read("007 '=x\n"), floats{1, 2}, 1);
  CHECK_LIST(ids_of(files::read_embedding(folder / "z.parquet").ids), {"007", "'=x"});
}

BOOST_AUTO_TEST_CASE(a_vector_column_is_an_embedding_and_a_named_one_is_labels) {
  const auto path =
      save_parquet("z", {{"id", arrow::utf8(), R"(["a", "b"])"},
                         {"label", arrow::int8(), "[7, 3]"},
                         {"vector", arrow::list(arrow::float64()), "[[1, 2], [3, 4]]"}});
  const files::embedding found = files::read_embedding(path);
  CHECK_LIST(found.values, {1, 2, 3, 4});
  CHECK_LIST(labels_in({path}, found.ids), {"7", "3"});
}

BOOST_AUTO_TEST_CASE(a_result_keeps_its_text_and_types_its_numbers) {
  files::write_as_parquet(folder / "r", "id,rank,score\n\"'=1\",1,0.25\n\"1.10\",2,1\n", {"score"});
  BOOST_CHECK_EQUAL(loaded(folder / "r")->schema()->ToString(),
                    "id: string not null\nrank: int64 not null\nscore: double not null");
  BOOST_CHECK_EQUAL(lines_in(folder / "r"), "id;rank;score;\n=1;1;0.25;\n1.10;2;1;\n");
}

BOOST_AUTO_TEST_CASE(damaged_files_are_refused_or_read_consistently) {
  const std::string whole =
      contents_of(save_parquet("e", {{"a", arrow::utf8(), R"(["x", "y", "z"])"},
                                     {"b", arrow::int32(), "[1, 2, 1]"},
                                     {"v", arrow::list(arrow::float32()), "[[1], [2], []]"}}));
  CHECK_REFUSED(read(whole.substr(0, whole.size() / 2)), "cannot be read as Parquet");
  std::mt19937 random(5);
  for (int trial = 0; trial < 200; ++trial) {
    std::string bytes = whole;
    bytes[random() % bytes.size()] = static_cast<char>(random());
    BOOST_CHECK(reads_consistently(folder, bytes));
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace amil::test
