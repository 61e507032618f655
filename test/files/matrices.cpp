#include <zip.h>

#include <map>

#include "test/files/support.hpp"

namespace amil::test {
namespace {

std::string market(const std::string& type, const std::string& body) {
  return "%%MatrixMarket matrix " + type + "\n% a comment\n" + body;
}

std::string npz_bytes(const std::filesystem::path& path, const std::string& layout,
                      std::map<std::string, std::string> arrays) {
  arrays["format"] = npy_bytes<char>("|S3", "", {layout.begin(), layout.end()});
  arrays["shape"] = npy_bytes<std::int64_t>("<i8", "2,", {2, 3});
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const auto& [name, bytes] : arrays) {
    zip_file_add(archive, (name + ".npy").c_str(),
                 zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
  }
  zip_close(archive);
  return contents_of(path);
}

std::string npy_integers(const std::vector<std::int32_t>& values) {
  return npy_bytes("<i4", std::to_string(values.size()) + ",", values);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(matrices, file_fixture)

BOOST_AUTO_TEST_CASE(every_format_gives_the_same_matrix) {
  const auto zip = folder / "zip";
  for (const std::string& bytes :
       {market("coordinate real general", "2 3 3\n1 1 1\n1 3 2.0\n2 2 3e0\n"),
        market("COORDINATE Integer General", "2 3 4\r\n2 2 1\r\n\r\n 1  3 2\r\n1 1 1\r\n2 2 2"),
        market("array real general", "2 3\n1\n0\n0\n3\n2\n0\n"),
        npy_bytes<float>("<f4", "2, 3", {1, 0, 2, 0, 3, 0}),
        npy_bytes<double>("<f8", "2, 3", {1, 0, 0, 3, 2, 0}, true),
        npy_bytes<std::uint8_t>("|u1", "2, 3", {1, 0, 2, 0, 3, 0}),
        npy_bytes<std::int16_t>(">i2", "2, 3", {256, 0, 512, 0, 768, 0}),
        npy_bytes<std::uint16_t>("<f2", "2, 3", {0x3C00, 0, 0x4000, 0, 0x4200, 0}),
        npz_bytes(zip, "csr",
                  {{"indptr", npy_integers({0, 2, 3})},
                   {"indices", npy_integers({0, 2, 1})},
                   {"data", npy_integers({1, 2, 3})}}),
        npz_bytes(zip, "csc",
                  {{"indptr", npy_integers({0, 1, 2, 3})},
                   {"indices", npy_integers({0, 1, 0})},
                   {"data", npy_integers({1, 3, 2})}}),
        npz_bytes(zip, "coo",
                  {{"coords", npy_bytes<std::int32_t>("<i4", "2, 3", {1, 0, 0, 1, 0, 2})},
                   {"data", npy_integers({3, 1, 2})}}),
        std::string("%%MatrixMarket matrix coordinate unsigned-integer general\n"
                    "2 3 3\n1 1 1\n1 3 2\n2 2 3\n"),
        npz_bytes(zip, "coo",
                  {{"row", npy_integers({1, 0, 0})},
                   {"col", npy_integers({1, 0, 2})},
                   {"data", npy_integers({3, 1, 2})}})}) {
    BOOST_TEST_CONTEXT(bytes.substr(0, 60)) {
      CHECK_LIST(values_of(read("0 1\n", bytes)), {1, 0, 2, 0, 3, 0});
      request.features = save_gzipped("features.gz", bytes);
      CHECK_LIST(values_of(read_encoded(request)), {1, 0, 2, 0, 3, 0});
    }
  }
}

BOOST_AUTO_TEST_CASE(symmetric_attributes_get_their_other_half) {
  CHECK_LIST(values_of(read("", market("coordinate pattern symmetric", "2 2 2\n1 1\n2 1\n"))),
             {1, 1, 1, 0});
  CHECK_LIST(values_of(read("", market("array real symmetric", "3 3\n1\n2\n3\n4\n5\n6\n"))),
             {1, 2, 3, 2, 4, 5, 3, 5, 6});
  CHECK_LIST(values_of(read("", market("array real skew-symmetric", "3 3\n1\n2\n3\n"))),
             {0, -1, -2, 1, 0, -3, 2, 3, 0});
}

BOOST_AUTO_TEST_CASE(a_dense_array_is_not_held_in_memory) {
  BOOST_CHECK_EQUAL(read("", npy_bytes("<f4", "100, 10", floats(1000))).held_bytes(), 0U);
}

BOOST_AUTO_TEST_CASE(edges_come_from_matrices_and_from_pairs_in_either_orientation) {
  const auto sparse = read(market("coordinate real symmetric", "4 4 2\n2 1 0.5\n3 2 2\n"));
  BOOST_CHECK_EQUAL(arcs_of(sparse), "1>0:0.5 2>1:2");
  BOOST_CHECK_EQUAL(sparse.ids.size(), 4U);
  BOOST_CHECK_EQUAL(arcs_of(read(market("array real general", "2 2\n0\n0\n7\n0\n"))), "0>1:7");
  BOOST_CHECK_EQUAL(arcs_of(read(npy_bytes<std::int64_t>("<i8", "3, 2", {0, 1, 1, 2, 2, 4}))),
                    "0>1 1>2 2>4");
  BOOST_CHECK_EQUAL(arcs_of(read(npy_bytes<std::int32_t>("<i4", "2, 3", {0, 1, 2, 1, 2, 4}))),
                    "0>1 1>2 2>4");
  BOOST_CHECK_EQUAL(arcs_of(read(npy_bytes<float>("<f4", "1, 3", {0, 1, 0.5}))), "0>1:0.5");
  CHECK_REFUSED(read(npy_bytes<std::int32_t>("<i4", "2, 2", {0, 1, 2, 3})),
                "either rows or columns");
  CHECK_REFUSED(read(npy_bytes<std::int32_t>("<i4", "1, 2", {0, -1})), "pair 0 holds -1");
}

BOOST_AUTO_TEST_CASE(a_matrix_and_a_table_that_are_off_by_one_are_refused) {
  const std::string edges = market("coordinate pattern general", "3 3 1\n2 3\n");
  const char* table = "id,x\n1,5\n2,6\n3,5\n";
  CHECK_REFUSED(read(edges, table), "--index-base 1");
  request.index_base = 1;
  BOOST_CHECK_EQUAL(arcs_of(read(edges, table)), "2>3");
}

BOOST_AUTO_TEST_CASE(false_sizes_and_bad_entries_are_refused) {
  CHECK_REFUSED(read("", market("coordinate real general", "1000000000000 3 1\n1 1 1\n")),
                "the limit");
  CHECK_REFUSED(read("", market("coordinate real general", "2000000000 3 1\n1 1 1\n")),
                "the limit");
  CHECK_REFUSED(read("", market("coordinate real general", "2 2 1000000000000\n1 1 1\n")),
                "cut short");
  CHECK_REFUSED(read("", market("coordinate real general", "2 2 2\n1 1 1\n0 1 1\n")),
                "features:5: the index '0'");
  CHECK_REFUSED(read("", market("coordinate real general", "2 2 1\n1 1 nan\n")),
                "features:4: the value 'nan'");
  CHECK_REFUSED(read("", market("coordinate complex general", "2 2 0\n")), "not supported");
  CHECK_REFUSED(read(market("coordinate real general", "2 3 0\n")), "is square");
  CHECK_REFUSED(read("", npy_bytes<float>("<f4", "1000000000000, 128", {1})), "holds only 1");
  CHECK_REFUSED(read("", npy_bytes<float>("<f4", "1000000000000, 0", {})), "the limit");
  CHECK_REFUSED(read("", npy_bytes<double>("|O", "1,", {1})), "not real numbers");
  CHECK_REFUSED(read("", npz_bytes(folder / "zip", "dia", {})), "layout 'dia'");
  CHECK_REFUSED(read("", npz_bytes(folder / "zip", "coo", {{"row", npy_integers({2})}})),
                "out of range");
  CHECK_REFUSED(read("", npz_bytes(folder / "zip", "csr", {}).substr(0, 90)), "cut short");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace amil::test
