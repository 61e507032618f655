// A temporary folder that holds a small graph with planted communities.
#pragma once

#include "test/cli/process.hpp"

#include <boost/test/unit_test.hpp>

#include <set>
#include <string>
#include <vector>

namespace amil::test {

class workspace {
 public:
  // Vertex v is in community v % 3. The same graph is written twice: edges.txt with features.mtx,
  // and, with ids "v0", "v1"..., links.csv with the table people.csv.
  static constexpr int vertices = 600;
  static constexpr int communities = 3;
  static constexpr int columns = 90;
  inline static const std::string matrices = " --edges edges.txt --features features.mtx ";
  inline static const std::string tables = " --edges links.csv --features people.csv ";

  workspace();
  ~workspace();
  workspace(const workspace&) = delete;
  workspace& operator=(const workspace&) = delete;

  // A shell line for `process`.
  static std::string amil_line(const std::string& arguments);
  // The same for an unprivileged user, who may still read the build. Needs root.
  static std::string as_nobody(const std::string& arguments, const std::string& limits = "");
  ending shell(const std::string& line) const { return process(folder, line).wait(); }
  ending amil(const std::string& arguments) const { return shell(amil_line(arguments)); }
  // Stops the test unless the command succeeds.
  ending succeed(const std::string& arguments) const;

  void write(const std::string& name, const std::string& text) const;
  std::string read(const std::string& name) const;
  bool exists(const std::string& name) const { return std::filesystem::exists(folder / name); }
  bool same(const std::string& one, const std::string& other) const {
    return read(one) == read(other);
  }
  std::set<std::string> listing() const;

  std::vector<float> npy_values(const std::string& name) const;
  // The share of vertices that lie nearest to the mean of their own community.
  double recovery(const std::string& npy_name) const;

  std::filesystem::path folder;
};

// Preconditions.
bool is_root(boost::unit_test::test_unit_id);
bool can_mount(boost::unit_test::test_unit_id);

boost::test_tools::assertion_result says(const std::string& text, const std::string& part);
// The exit code, and a part of the log.
boost::test_tools::assertion_result ends_with(const ending& ended, int code,
                                              const std::string& part);
int occurrences(const std::string& text, const std::string& part);

}  // namespace amil::test
