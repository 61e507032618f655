// A config file: TOML, in which a value may go without quotes, as it does on the command line.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace amil::cli {

struct config_entry {
  std::string section;  // Empty for every command.
  std::string name;
  std::vector<std::string> values;  // As written.
};

// Entries under a section come last. Throws a failure with the code for usage.
std::vector<config_entry> read_config_file(const std::filesystem::path& path);

}  // namespace amil::cli
