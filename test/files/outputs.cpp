#include <sys/resource.h>

#include <csignal>

#include "adapters/files/bytes/output_file.hpp"
#include "adapters/files/embedding/embedding.hpp"
#include "adapters/files/embedding/escape.hpp"
#include "test/files/support.hpp"

namespace amil::test {

struct output_fixture : file_fixture {
  std::string written(const std::string& name, std::string_view edges) {
    files::write_embedding(folder / name, read(edges), floats{0.1F, -2, 1e-20F, 3}, 2);
    return contents_of(folder / name);
  }
  auto file_count() const { return std::distance(std::filesystem::directory_iterator(folder), {}); }
};

BOOST_FIXTURE_TEST_SUITE(outputs, output_fixture)

BOOST_AUTO_TEST_CASE(text_formats_keep_ids_as_text) {
  const char* edges = "=SUM(A1),\"a \"\"b\"\"\"\n";
  BOOST_CHECK_EQUAL(written("z.csv", edges),
                    "id,embedding_0,embedding_1\n\"'=SUM(A1)\",0.1,-2\n\"a \"\"b\"\"\",1e-20,3\n");
  BOOST_CHECK_EQUAL(written("z.TSV", "0 1\n"),
                    "id\tembedding_0\tembedding_1\n0\t0.1\t-2\n1\t1e-20\t3\n");
  BOOST_CHECK_EQUAL(written("z.txt", edges), "2 2\n=SUM(A1) 0.1 -2\na%20\"b\" 1e-20 3\n");
  BOOST_CHECK_EQUAL(files::csv_cell("-12"), "\"-12\"");
  BOOST_CHECK_EQUAL(files::xml_text("<a\n\x01\xFF"), "&lt;a&#10;\u2401\uFFFD");
}

BOOST_AUTO_TEST_CASE(an_array_has_ids_beside_it_unless_they_are_row_numbers) {
  BOOST_CHECK_EQUAL(written("z.npy", "1 2\n").size(), 128U + 16U);
  BOOST_CHECK_EQUAL(contents_of(folder / "z.ids.txt"), "1\n2\n");
  written("z.npy", "0 1\n");
  BOOST_CHECK(!std::filesystem::exists(folder / "z.ids.txt"));
}

BOOST_AUTO_TEST_CASE(bad_outputs_are_refused_up_front) {
  const std::vector inputs{save("graph.ids.txt", "a b\n")};
  std::filesystem::create_symlink(inputs[0], folder / "link.csv");
  std::filesystem::create_directory(folder / "folder.csv");
  const auto check = [&](const char* name) {
    files::check_embedding_output(folder / name, inputs);
  };
  CHECK_REFUSED(check("link.csv"), "would overwrite the input");
  CHECK_REFUSED(check("graph.npy"), "would overwrite the input");
  CHECK_REFUSED(check("absent/z.npy"), "its folder does not exist");
  CHECK_REFUSED(check("folder.csv"), "Is a directory");
  CHECK_REFUSED(check("z.parquet"), "the extension chooses the format");
  check("z.npy");
  BOOST_CHECK_EQUAL(file_count(), 3);
}

BOOST_AUTO_TEST_CASE(a_file_appears_only_when_committed_and_keeps_links_and_permissions) {
  const auto path = save("old", "old");
  std::filesystem::permissions(path, std::filesystem::perms(0600));
  std::filesystem::create_symlink("old", folder / "link");
  files::output_file(folder / "abandoned").write("new");
  files::output_file file(folder / "link");
  file.write("new");
  BOOST_CHECK_EQUAL(contents_of(path), "old");
  file.commit();
  BOOST_CHECK_EQUAL(contents_of(path), "new");
  BOOST_CHECK(std::filesystem::status(path).permissions() == std::filesystem::perms(0600));
  BOOST_CHECK_EQUAL(file_count(), 2);
}

BOOST_AUTO_TEST_CASE(a_write_that_runs_out_of_room_leaves_the_old_file_whole) {
  const auto path = save("old", "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{100, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const std::string failure = error_of([&] { files::write_file(path, std::string(1000, 'x')); });
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  BOOST_CHECK(failure.find("cannot write it") != std::string::npos);
  BOOST_CHECK_EQUAL(contents_of(path), "old");
  BOOST_CHECK_EQUAL(file_count(), 1);
}

BOOST_AUTO_TEST_CASE(damaged_embeddings_are_refused) {
  CHECK_REFUSED(files::read_embedding(save("z.txt", "2 2\na 1 2\nb 1\n")),
                "z.txt:3: expected an id and 2");
  CHECK_REFUSED(files::read_embedding(save("z.txt", "1000000000000 2\na 1 2\n")), "do not hold");
  CHECK_REFUSED(files::read_embedding(save("z.csv", "id,x\na,1\nb,\n")), "vertex 'b'");
  written("z.npy", "a b\n");
  save("z.ids.txt", "a\n");
  CHECK_REFUSED(files::read_embedding(folder / "z.npy"), "it has 1 ids");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace amil::test
