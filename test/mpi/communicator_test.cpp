// Every rank runs these tests at once.
#include <amil/mpi_communicator.hpp>

#include <boost/test/unit_test.hpp>

#include <vector>

namespace amil::test {

struct mpi_session {
  mpi_session() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  }
  ~mpi_session() { MPI_Finalize(); }
};

// Pieces of 16 bytes take the path of messages above 2 GiB.
struct tiny_pieces {
  mpi_communicator joined{MPI_COMM_WORLD, 16};
  const amil_communicator& table = *joined.get();
  std::uint32_t rank = table.rank;
  std::uint32_t ranks = table.ranks;
};

std::string letter(std::uint32_t from, std::uint32_t to) {
  std::string text;
  for (std::uint32_t i = 0; i < 37 * from + 5 * to; ++i) {
    text += static_cast<char>('a' + (i + to) % 26);
  }
  return text;
}

BOOST_TEST_GLOBAL_FIXTURE(mpi_session);

BOOST_FIXTURE_TEST_SUITE(communicating, tiny_pieces)

BOOST_AUTO_TEST_CASE(each_reduction_gives_every_rank_the_result) {
  std::vector<float> floats(11, 0.5F * rank);
  std::vector<double> sums(5, rank);
  std::vector<double> maxima(5, rank);
  std::vector<std::uint64_t> wrapping(3, UINT64_MAX);
  BOOST_TEST(table.all_reduce(table.context, floats.data(), 11, AMIL_SUM_FLOAT) == 0);
  BOOST_TEST(table.all_reduce(table.context, sums.data(), 5, AMIL_SUM_DOUBLE) == 0);
  BOOST_TEST(table.all_reduce(table.context, maxima.data(), 5, AMIL_MAX_DOUBLE) == 0);
  BOOST_TEST(table.all_reduce(table.context, wrapping.data(), 3, AMIL_SUM_UINT64) == 0);
  const double triangle = ranks * (ranks - 1) / 2.0;
  BOOST_TEST(floats == std::vector<float>(11, triangle / 2));
  BOOST_TEST(sums == std::vector<double>(5, triangle));
  BOOST_TEST(maxima == std::vector<double>(5, ranks - 1));
  BOOST_TEST(wrapping == std::vector<std::uint64_t>(3, 0 - std::uint64_t{ranks}));
  BOOST_TEST(joined.counted().reduced_bytes == 11U * 4 + 13 * 8);
}

BOOST_AUTO_TEST_CASE(parts_of_any_size_reach_their_ranks_in_order) {
  std::string sent;
  std::string expected;
  std::vector<std::uint64_t> sent_bytes;
  std::vector<std::uint64_t> expected_bytes;
  for (std::uint32_t peer = 0; peer < ranks; ++peer) {
    sent += letter(rank, peer);
    expected += letter(peer, rank);
    sent_bytes.push_back(letter(rank, peer).size());
    expected_bytes.push_back(letter(peer, rank).size());
  }
  std::string received(expected.size(), '?');
  BOOST_TEST(table.all_to_all(table.context, sent.data(), sent_bytes.data(), received.data(),
                              expected_bytes.data()) == 0);
  BOOST_TEST(received == expected);
  BOOST_TEST(joined.counted().sent_bytes == sent.size() - sent_bytes[rank]);
}

BOOST_AUTO_TEST_CASE(a_failed_rank_fails_the_others_next_call_and_tells_them_why) {
  double value = 1;
  if (rank == 0) {
    BOOST_TEST(table.all_reduce(table.context, &value, 1, AMIL_SUM_DOUBLE) != 0);
  }
  BOOST_TEST(joined.announce(40 + rank, "fault on " + std::to_string(rank)));
  const auto fault = joined.conclude().value_or(mpi_communicator::fault());
  BOOST_TEST(fault.code == 41);
  BOOST_TEST(fault.message == "fault on 1");
}

// It takes 5 GB, so only test/mpi/check_cluster runs it.
BOOST_AUTO_TEST_CASE(a_message_above_2_gib_arrives_whole, *boost::unit_test::disabled()) {
  const mpi_communicator real(MPI_COMM_WORLD);
  const amil_communicator& wide = *real.get();
  std::vector<std::uint64_t> words((std::size_t{1} << 28) + 1000);
  const auto sample = [&](const auto& visit) {
    for (std::size_t at = words.size() - 1; at > 4096; at -= 4093) visit(words[at], at);
  };
  std::vector<std::uint64_t> sent_bytes(ranks);
  std::vector<std::uint64_t> received_bytes(ranks);
  if (rank == 0) sample([](std::uint64_t& word, std::size_t at) { word = at; });
  if (rank == 0) sent_bytes[1] = words.size() * sizeof words[0];
  if (rank == 1) received_bytes[0] = words.size() * sizeof words[0];
  BOOST_TEST(wide.all_to_all(wide.context, words.data(), sent_bytes.data(), words.data(),
                             received_bytes.data()) == 0);
  BOOST_TEST(wide.all_reduce(wide.context, words.data(), words.size(), AMIL_SUM_UINT64) == 0);
  std::size_t wrong = 0;
  sample([&](std::uint64_t word, std::size_t at) { wrong += word != 2 * at; });
  BOOST_TEST(wrong == 0U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
