#include "test/cli/workspace.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <random>

namespace amil::test {
namespace {

constexpr int edges_each = 4;
constexpr int words_each = 8;

// Four draws in five fall in the vertex's own community.
int draw_near(int vertex, int count, std::mt19937& random) {
  const int drawn = static_cast<int>(random() % count);
  const int kinds = workspace::communities;
  return random() % 5 == 0 ? drawn : drawn - drawn % kinds + vertex % kinds;
}

}  // namespace

workspace::workspace() {
  std::string pattern = std::filesystem::temp_directory_path() / "amil-command-XXXXXX";
  BOOST_REQUIRE(mkdtemp(pattern.data()) != nullptr);
  folder = pattern;

  std::mt19937 random(7);
  std::string edges;
  std::string links = "source,target\n";
  std::string features = fmt::format("%%MatrixMarket matrix coordinate real general\n{} {} {}\n",
                                     vertices, columns, vertices * words_each);
  std::string people = "id,age,town,club\n";
  for (int vertex = 0; vertex < vertices; ++vertex) {
    for (int i = 0; i < edges_each; ++i) {
      const int other = draw_near(vertex, vertices, random);
      edges += fmt::format("{} {}\n", vertex, other);
      links += fmt::format("v{},v{}\n", vertex, other);
    }
    for (int i = 0; i < words_each; ++i) {
      features += fmt::format("{} {} 1\n", vertex + 1, draw_near(vertex, columns, random) + 1);
    }
    const int age = 20 + draw_near(vertex, 60, random);
    people += fmt::format("v{},{},town{},club{}\n", vertex, age, draw_near(vertex, 9, random),
                          vertex % communities);
  }
  write("edges.txt", edges);
  write("features.mtx", features);
  write("links.csv", links);
  write("people.csv", people);
}

workspace::~workspace() { std::filesystem::remove_all(folder); }

std::string workspace::amil_line(const std::string& arguments) {
  return fmt::format("exec '{}' {}", AMIL_COMMAND, arguments);
}

std::string workspace::as_nobody(const std::string& arguments, const std::string& limits) {
  return fmt::format(
      "exec setpriv --reuid=65534 --regid=65534 --clear-groups --inh-caps=+dac_read_search "
      "--ambient-caps=+dac_read_search prlimit {} '{}' {}",
      limits, AMIL_COMMAND, arguments);
}

bool is_root(boost::unit_test::test_unit_id) {
  return std::system(
             "setpriv --reuid=65534 --inh-caps=+dac_read_search "
             "--ambient-caps=+dac_read_search true 2>/dev/null") == 0;
}

bool can_mount(boost::unit_test::test_unit_id) {
  return std::system("unshare -rm true 2>/dev/null") == 0;
}

ending workspace::succeed(const std::string& arguments) const {
  ending ended = amil(arguments);
  BOOST_REQUIRE_MESSAGE(ended.code == 0, "amil " << arguments << '\n' << ended.log);
  return ended;
}

void workspace::write(const std::string& name, const std::string& text) const {
  std::filesystem::create_directories((folder / name).parent_path());
  std::ofstream(folder / name, std::ios::binary) << text;
}

std::string workspace::read(const std::string& name) const {
  BOOST_REQUIRE_MESSAGE(exists(name), "there is no " << name);
  return contents(folder / name);
}

std::set<std::string> workspace::listing() const {
  std::set<std::string> names{".log", ".out"};
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    names.insert(entry.path().filename());
  }
  return names;
}

std::vector<float> workspace::npy_values(const std::string& name) const {
  const std::string bytes = read(name);
  const std::size_t start = bytes.find('\n', bytes.find('}')) + 1;
  std::vector<float> values((bytes.size() - start) / sizeof(float));
  std::memcpy(values.data(), bytes.data() + start, values.size() * sizeof(float));
  return values;
}

double workspace::recovery(const std::string& npy_name) const {
  const std::vector<float> values = npy_values(npy_name);
  const std::size_t width = values.size() / vertices;
  std::vector<double> means(communities * width);
  for (std::size_t i = 0; i < values.size(); ++i) {
    means[i % means.size()] += static_cast<double>(values[i]) * communities / vertices;
  }
  int right = 0;
  for (int vertex = 0; vertex < vertices; ++vertex) {
    std::array<double, communities> distances{};
    for (std::size_t i = 0; i < means.size(); ++i) {
      const double difference = values[vertex * width + i % width] - means[i];
      distances[i / width] += difference * difference;
    }
    right += std::ranges::min_element(distances) - distances.begin() == vertex % communities;
  }
  return static_cast<double>(right) / vertices;
}

boost::test_tools::assertion_result says(const std::string& text, const std::string& part) {
  boost::test_tools::assertion_result result(text.find(part) != std::string::npos);
  result.message() << "looked for '" << part << "' in:\n" << text;
  return result;
}

boost::test_tools::assertion_result ends_with(const ending& ended, int code,
                                              const std::string& part) {
  boost::test_tools::assertion_result result(ended.code == code && says(ended.log, part));
  result.message() << "expected code " << code << " and '" << part << "', got " << ended.code
                   << " and:\n"
                   << ended.log;
  return result;
}

int occurrences(const std::string& text, const std::string& part) {
  int count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

}  // namespace amil::test
