// Starts amil-mpi under the launcher of the MPI that it was built with.
#pragma once

#include "test/cli/workspace.hpp"

#include <fmt/format.h>

namespace amil::test {

struct cluster : workspace {
  static std::string launch_line(int ranks, const std::string& arguments,
                                 const std::string& wrapper = "") {
    return fmt::format("exec '{}' -n {} {} '{}' {}", AMIL_MPIEXEC, ranks, wrapper, AMIL_MPI_COMMAND,
                       arguments);
  }

  ending launch(int ranks, const std::string& arguments) const {
    return shell(launch_line(ranks, arguments));
  }

  ending succeed_on(int ranks, const std::string& arguments) const {
    ending ended = launch(ranks, arguments);
    BOOST_REQUIRE_MESSAGE(ended.code == 0, ranks << " ranks: " << arguments << '\n' << ended.log);
    return ended;
  }
};

}  // namespace amil::test
