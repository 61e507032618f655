// The frame around every command, shared by `amil` and `amil-mpi`.
#pragma once

#include "adapters/cli/command.hpp"

#include <optional>
#include <span>
#include <string>

namespace amil::cli {

// Parses the arguments and runs one of the commands. The caller reports a failure, because among
// many ranks only one should.
std::optional<failure> run_program(const std::string& name, const command_list& commands,
                                   std::span<const char* const> arguments,
                                   const placement& place = {});

}  // namespace amil::cli
