// From the command line and a config file to the members that a command's flags are bound to.
#pragma once

#include "adapters/cli/command.hpp"

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace amil::cli {

struct request {
  std::string text;  // The help or the version. If there is any, nothing is to be run.
  std::size_t command = 0;
  std::filesystem::path config;
};

// The command line wins over the config file. Throws a failure with the code for usage.
request parse_arguments(const std::string& program, const std::vector<usage>& commands,
                        std::span<const char* const> arguments);

}  // namespace amil::cli
