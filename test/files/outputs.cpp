#include <sys/resource.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "adapters/files/bytes/shared_output.hpp"
#include "adapters/files/embedding/embedding.hpp"
#include "adapters/files/embedding/escape.hpp"
#include "test/files/support.hpp"
#include "test/support/thread_ranks.hpp"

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

BOOST_AUTO_TEST_CASE(ids_that_amil_did_not_write_are_never_lost) {
  const auto check = [&](std::string_view edges) {
    files::check_embedding_ids(folder / "z.npy", read(edges));
  };
  save("z.ids.txt", "ann\nbob\n");
  CHECK_REFUSED(check("0 1\n"), "z.ids.txt: this file would be mistaken for the ids");
  CHECK_REFUSED(check("ann cid\n"), "z.ids.txt: this file would be replaced by the ids");
  check("ann bob\n");
  written("z.npy", "0 1\n");
  BOOST_CHECK_EQUAL(contents_of(folder / "z.ids.txt.1"), "ann\nbob\n");

  written("z.npy", "ann bob\n");
  check("0 1\n");
  std::ofstream(folder / "z.ids.txt", std::ios::app) << "edited\n";
  CHECK_REFUSED(check("0 1\n"), "mistaken");
}

BOOST_AUTO_TEST_CASE(an_older_pair_without_the_mark_is_replaced_and_its_ids_are_kept) {
  written("z.npy", "0 1\n");
  save("z.ids.txt", "0\n1.0\n");
  BOOST_CHECK(files::check_embedding_ids(folder / "z.npy", read("0 1\n")));
  written("z.npy", "0 1\n");
  BOOST_CHECK(!std::filesystem::exists(folder / "z.ids.txt"));
  save("z.ids.txt", "ann\nbob\n");
  BOOST_CHECK(files::check_embedding_ids(folder / "z.npy", read("cid dan\n")));
  written("z.npy", "cid dan\n");
  BOOST_CHECK_EQUAL(contents_of(folder / "z.ids.txt"), "cid\ndan\n");
  BOOST_CHECK_EQUAL(contents_of(folder / "z.ids.txt.1"), "0\n1.0\n");
  BOOST_CHECK_EQUAL(contents_of(folder / "z.ids.txt.2"), "ann\nbob\n");
}

BOOST_AUTO_TEST_CASE(two_jobs_with_one_output_leave_one_jobs_pair) {
  const std::vector jobs{read("a b\n"), read("c d\n"), read("0 1\n")};
  const std::vector<std::string> ids{"a\nb\n", "c\nd\n", ""};
  for (int round = 0; round < 40; ++round) {
    {
      std::vector<std::jthread> running;
      for (std::size_t job = 0; job < jobs.size(); ++job) {
        running.emplace_back(
            [&, job] { files::write_embedding(folder / "z.npy", jobs[job], floats(2, job), 1); });
      }
    }
    const auto last = static_cast<std::size_t>(files::read_embedding(folder / "z.npy").values[0]);
    BOOST_REQUIRE_EQUAL(contents_of(folder / "z.ids.txt"), ids[last]);
  }
}

BOOST_AUTO_TEST_CASE(each_rank_writes_its_own_bytes_and_sends_none) {
  std::string bytes;
  bytes.resize(14'000'001);  // Enough for direct writes, with ragged ends.
  std::uint32_t state = 1;
  for (std::size_t i = 0; i < bytes.size(); i += 97) bytes[i] = (state *= 69069) >> 24;
  const std::vector<std::size_t> starts{0, 4'500'003, 4'500'003, bytes.size()};
  std::atomic<std::uint64_t> sent = 0;
  on_ranks(3, [&](const amil_communicator& host) {
    const auto counting = [&](const void* from, const std::uint64_t* sizes, void* to,
                              const std::uint64_t* wanted) {
      sent += std::reduce(sizes, sizes + host.ranks);
      return host.all_to_all(host.context, from, sizes, to, wanted);
    };
    const auto reducing = [&](void* values, std::uint64_t count, ops::reduction how) {
      return host.all_reduce(host.context, values, count, static_cast<amil_reduction>(how));
    };
    files::shared_output file(folder / "whole", ops::ranks({host.rank, 3, reducing, counting}));
    file.append_once("head");
    file.append_bytes(std::string_view(bytes).substr(starts[host.rank],
                                                     starts[host.rank + 1] - starts[host.rank]));
    file.append_once("tail");
    file.commit();
  });
  BOOST_CHECK(contents_of(folder / "whole") == "head" + bytes + "tail");
  BOOST_CHECK_LT(sent, 1000U);
  BOOST_CHECK_EQUAL(file_count(), 1);
}

BOOST_AUTO_TEST_CASE(a_finished_file_that_cannot_be_put_in_place_is_kept_and_named) {
  files::output_file file(folder / "taken");
  file.write("result");
  std::filesystem::create_directory(folder / "taken");
  const std::string message = error_of([&] { files::write_together({}, [&] { file.commit(); }); });
  const std::size_t name = message.find("kept as ") + 8;
  BOOST_CHECK_EQUAL(contents_of(message.substr(name, message.size() - name - 1)), "result");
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
  CHECK_REFUSED(check("z.xlsx"), "the extension chooses the format");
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
  const std::string failure = error_of(
      [&] { files::write_together({}, [&] { files::write_file(path, std::string(1000, 'x')); }); });
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  BOOST_CHECK(failure.find("cannot write it") != std::string::npos);
  BOOST_CHECK_EQUAL(contents_of(path), "old");
  BOOST_CHECK_EQUAL(file_count(), 1);
}

BOOST_AUTO_TEST_CASE(damaged_embeddings_are_refused) {
  CHECK_REFUSED(files::read_embedding(save("z.txt", "2 2\na 1 2\nb 1\n")),
                "z.txt:3: this row has 2 cells");
  CHECK_REFUSED(files::read_embedding(save("z.txt", "1000000000000 2\na 1 2\n")), "1 rows follow");
  CHECK_REFUSED(files::read_embedding(save("z.csv", "id,x\na,1\nb,\n")), "vertex 'b'");
  written("z.npy", "a b\n");
  save("z.ids.txt", "a\n");
  CHECK_REFUSED(files::read_embedding(folder / "z.npy"), "it has 1 ids");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace amil::test
