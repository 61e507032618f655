#include "test/mpi/launch.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <cstring>
#include <sstream>

namespace amil::test {
namespace {

// After one epoch, Adam's first moments are the gradients times a constant.
std::vector<float> first_moments(const std::string& safetensors) {
  std::uint64_t length = 0;
  std::memcpy(&length, safetensors.data(), sizeof length);
  const auto header = nlohmann::json::parse(safetensors.substr(sizeof length, length));
  std::vector<float> values;
  for (const auto& [name, tensor] : header.items()) {
    if (!name.ends_with(".moment1")) continue;
    const auto [first, last] = tensor.at("data_offsets").get<std::pair<std::size_t, std::size_t>>();
    const std::size_t start = values.size();
    values.resize(start + (last - first) / sizeof(float));
    std::memcpy(values.data() + start, &safetensors[sizeof length + length + first], last - first);
  }
  return values;
}

double relative_distance(const std::vector<float>& values, const std::vector<float>& reference) {
  BOOST_REQUIRE(!reference.empty() && values.size() == reference.size());
  double difference = 0;
  double norm = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    difference += std::pow(values[i] - reference[i], 2);
    norm += std::pow(reference[i], 2);
  }
  return std::sqrt(difference / norm);
}

std::string first_cells(const std::string& table) {
  std::istringstream lines(table);
  std::string cells;
  for (std::string line; std::getline(lines, line);) cells += line.substr(0, line.find(',') + 1);
  return cells;
}

bool is_open_mpi_4(boost::unit_test::test_unit_id) {
  return std::system("'" AMIL_MPIEXEC "' --version | grep -qE '(OpenRTE|Open MPI). 4'") == 0;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(many_ranks, cluster)

// The default starts from one saved start. Its SVD rounds differently on more ranks, which may tip
// a single ReLU, and one such unit is a thousandth of the gradient.
BOOST_AUTO_TEST_CASE(one_steps_gradients_match_a_single_process_in_both_presets) {
  succeed("embed --epochs 0 --output z.npy --save-model start" + matrices);
  for (const char* start : {"--warm-start start", "--preset paper"}) {
    const std::string job = fmt::format("embed {} {} --epochs 1 --output z.npy ", matrices, start);
    succeed(job + "--save-model one");
    for (const int ranks : {2, 3}) {
      succeed_on(ranks, job + "--save-model many");
      BOOST_TEST(relative_distance(first_moments(read("many")), first_moments(read("one"))) < 1e-4);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_spectral_start_matches_a_single_process) {
  succeed("embed --epochs 0 --output one.npy" + matrices);
  succeed_on(2, "embed --epochs 0 --output two.npy" + matrices);
  BOOST_TEST(relative_distance(npy_values("two.npy"), npy_values("one.npy")) < 1e-3);
}

BOOST_AUTO_TEST_CASE(a_model_of_three_ranks_applies_on_two_and_in_one_process) {
  const ending trained =
      succeed_on(3, "embed --output z.npy --save-model m --report r.json" + matrices);
  BOOST_TEST(occurrences(trained.log, "600 vertices") == 1);
  BOOST_TEST(recovery("z.npy") > 0.9);
  succeed_on(2, "apply --model m --output two.npy" + matrices);
  succeed("apply --model m --output one.npy" + matrices);
  BOOST_TEST(relative_distance(npy_values("two.npy"), npy_values("z.npy")) < 1e-5);
  BOOST_TEST(relative_distance(npy_values("one.npy"), npy_values("z.npy")) < 1e-5);

  const auto ranks = nlohmann::json::parse(read("r.json")).at("ranks");
  BOOST_TEST(ranks.size() == 3U);
  BOOST_TEST(ranks.at(2).at("sent_bytes").get<double>() > 0);
}

BOOST_AUTO_TEST_CASE(text_ids_come_out_in_the_order_of_one_process) {
  succeed("embed --epochs 1 --output one.csv" + tables);
  succeed_on(3, "embed --epochs 1 --output three.csv" + tables);
  BOOST_TEST(first_cells(read("three.csv")) == first_cells(read("one.csv")));
}

BOOST_AUTO_TEST_CASE(a_rank_may_have_no_vertices) {
  write("edges.txt", "0 1\n");
  write("features.mtx", "%%MatrixMarket matrix coordinate real general\n2 3 2\n1 1 1\n2 3 1\n");
  for (const char* preset : {"default", "paper"}) {
    succeed_on(3, fmt::format("embed {} --preset {} --epochs 2 --output z.npy", matrices, preset));
    BOOST_TEST(npy_values("z.npy").size() == 2U * 64);
  }
}

BOOST_AUTO_TEST_CASE(one_rank_for_each_socket_has_more_than_one_core,
                     *boost::unit_test::precondition(is_open_mpi_4)) {
  const std::string inspect = "inspect" + matrices;
  const auto has_one_thread = [](const ending& ended) {
    BOOST_REQUIRE_MESSAGE(ended.code == 0, ended.log);
    return occurrences(ended.out, "Threads     1\n") == 1;
  };
  BOOST_TEST(has_one_thread(shell(launch_line(1, inspect, "--map-by ppr:1:socket"))) ==
             has_one_thread(shell(launch_line(1, inspect, "--bind-to socket"))));
  BOOST_TEST(has_one_thread(shell(launch_line(1, inspect, "--bind-to hwthread"))));
}

// Each rank has a folder of its own, which the other cannot see.
BOOST_AUTO_TEST_CASE(ranks_without_a_shared_folder_write_the_same_array,
                     *boost::unit_test::precondition(is_root) *
                         boost::unit_test::precondition(can_mount)) {
  const std::string job = "embed --epochs 1" + tables;
  succeed_on(2, job + "--output shared.npy");
  write("apart.sh", R"([ "${OMPI_COMM_WORLD_RANK:-$PMI_RANK}" = 0 ] && exec "$@"
                       exec unshare -m sh -c 'mount -t tmpfs own out && exec "$@"' - "$@")");
  std::filesystem::create_directory(folder / "out");
  const ending ended = shell(launch_line(2, job + "--output out/z.npy", "sh apart.sh"));
  BOOST_TEST(ended.code == 0, ended.log);
  BOOST_TEST(same("out/z.npy", "shared.npy"));
  BOOST_TEST(same("out/z.ids.txt", "shared.ids.txt"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace amil::test
