// The command's outputs, which appear whole or not at all.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "plugin/storage/whole_file.hpp"

namespace amil::files {

using output_file = storage::whole_file;

// Throws unless `path` can be written and is none of `inputs`, by any name. Changes nothing.
void check_output(const std::filesystem::path& path,
                  std::span<const std::filesystem::path> inputs = {});

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace amil::files
