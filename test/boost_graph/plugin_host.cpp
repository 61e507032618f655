// This program is not linked against libamil.so.
#include <amil/plugin.hpp>

#include "test/boost_graph/sample.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <optional>
#include <system_error>

namespace amil::test {
namespace {

struct plugin_fixture {
  auto maps() { return props(map_of(data.attributes), map_of(rows)); }

  sample data{300};
  plain_graph graph = data.graph();
  float_rows rows = float_rows(data.size());
};

long resident_kilobytes() {
  long size = 0;
  long resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident * getpagesize() / 1024;
}

auto thread_count() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

BOOST_FIXTURE_TEST_SUITE(plugin_host, plugin_fixture)

BOOST_AUTO_TEST_CASE(a_hundred_loads_and_unloads_neither_crash_nor_grow) {
  BOOST_TEST_REQUIRE(dlsym(RTLD_DEFAULT, "amil_plugin_api") == nullptr);
  const auto cycles = [&](int count) {
    for (int cycle = 0; cycle < count; ++cycle) {
      amil_embed(graph, maps(), quick().set("threads", 2), plugin(AMIL_LIBRARY));
    }
  };
  cycles(20);  // The allocators' caches fill.
  const float_rows first = rows;
  const long kilobytes = resident_kilobytes();
  const auto threads = thread_count();
  cycles(100);
  BOOST_CHECK(rows == first);
  BOOST_TEST(resident_kilobytes() - kilobytes < 2048);
  BOOST_TEST(thread_count() == threads);
}

BOOST_AUTO_TEST_CASE(a_model_outlives_the_plugin_that_made_it) {
  const model trained = amil_embed(graph, maps(), quick(), plugin(AMIL_LIBRARY)).model;
  const float_rows first = std::exchange(rows, float_rows(data.size()));
  amil_apply(graph, maps(), model::from_bytes(trained.to_bytes(), trained.library()));
  BOOST_CHECK(rows == first);
}

BOOST_AUTO_TEST_CASE(a_missing_library_is_named) {
  const auto names_it = [](const std::exception& cause) {
    return std::string(cause.what()).find("/nowhere/libamil.so") != std::string::npos;
  };
  BOOST_CHECK_EXCEPTION(plugin("/nowhere/libamil.so"), std::system_error, names_it);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace amil::test
