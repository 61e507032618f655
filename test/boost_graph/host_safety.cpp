// The library is a guest in its host's process.
#include "test/boost_graph/sample.hpp"

#include <omp.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include <atomic>
#include <cfenv>
#include <cstdio>
#include <future>
#include <limits>
#include <thread>
#include <tuple>

namespace amil::test {
namespace {

float_rows embed_sample(sample data, const options& given = quick()) {
  float_rows rows(data.size());
  amil_embed(data.graph(), props(map_of(data.attributes), map_of(rows)), given);
  return rows;
}

bool keeps_denormals() {
  volatile float tiny = std::numeric_limits<float>::min();
  tiny = tiny / 4;
  return tiny * 4 == std::numeric_limits<float>::min();
}

auto thread_settings() {
  using tbb::global_control;
  return std::tuple(omp_get_max_threads(), omp_get_dynamic(), std::fegetround(), keeps_denormals(),
                    tbb::this_task_arena::max_concurrency(),
                    global_control::active_value(global_control::max_allowed_parallelism));
}

BOOST_AUTO_TEST_SUITE(host_safety)

BOOST_AUTO_TEST_CASE(openmp_tbb_and_floating_point_settings_are_left_as_they_were) {
  const sample data(1200);
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, 3);
  const int openmp_threads = omp_get_max_threads();
  omp_set_num_threads(5);
  std::fesetround(FE_TOWARDZERO);
  const auto before = thread_settings();

  embed_sample(data, quick().set("threads", 2));
  BOOST_CHECK(thread_settings() == before);
  options cancelling = quick();
  cancelling.cancelled = [] { return true; };
  check_fails([&] { embed_sample(data, cancelling); }, AMIL_CANCELLED, {});
  BOOST_CHECK(thread_settings() == before);

  std::fesetround(FE_TONEAREST);
  omp_set_num_threads(openmp_threads);
}

BOOST_AUTO_TEST_CASE(the_hosts_later_tbb_tasks_keep_their_settings) {
  std::atomic<int> changed = 0;
  // TBB gives a thread's tasks the settings in force at its first use there, so start afresh.
  std::thread([&] {
    const int openmp_threads = omp_get_max_threads();
    embed_sample(sample(1200));
    tbb::parallel_for(0, 200, [&](int) {
      usleep(100);  // Long enough for every worker to take part.
      changed += omp_get_max_threads() != openmp_threads || !keeps_denormals();
    });
  }).join();
  BOOST_TEST(changed == 0);
}

BOOST_AUTO_TEST_CASE(calls_on_two_threads_at_once_give_the_results_of_single_calls) {
  const sample first(1200);
  const sample second(900);
  auto other = std::async(std::launch::async, [&] { return embed_sample(second); });
  const float_rows own = embed_sample(first);
  BOOST_CHECK(other.get() == second.expected());
  BOOST_CHECK(own == first.expected());
}

BOOST_AUTO_TEST_CASE(calls_inside_the_hosts_tbb_tasks_give_the_results_of_single_calls) {
  const std::vector<sample> samples{sample(1200), sample(300), sample(600), sample(90)};
  std::vector<float_rows> rows(samples.size());
  tbb::parallel_for(std::size_t{0}, samples.size(),
                    [&](std::size_t i) { rows[i] = embed_sample(samples[i]); });
  for (std::size_t i = 0; i < samples.size(); ++i) BOOST_CHECK(rows[i] == samples[i].expected());
}

BOOST_AUTO_TEST_CASE(nothing_is_printed) {
  std::FILE* captured = std::tmpfile();
  std::fflush(nullptr);
  const int output = dup(STDOUT_FILENO);
  const int errors = dup(STDERR_FILENO);
  dup2(fileno(captured), STDOUT_FILENO);
  dup2(fileno(captured), STDERR_FILENO);
  // More threads than the machine has is what makes TBB print a warning.
  embed_sample(sample(), quick().set("threads", tbb::this_task_arena::max_concurrency() + 2));
  std::fflush(nullptr);
  for (const auto& [saved, to] : {std::pair(output, STDOUT_FILENO), {errors, STDERR_FILENO}}) {
    dup2(saved, to);
    close(saved);
  }
  BOOST_TEST(lseek(fileno(captured), 0, SEEK_END) == 0);
  std::fclose(captured);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace amil::test
