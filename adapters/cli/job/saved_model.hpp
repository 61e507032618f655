// Models as the command stores them. Their metadata is the dataset's and, in the checkpoint
// of a warm start, one more line that identifies the model that the run began with.
#pragma once

#include <amil/model.hpp>

#include <filesystem>
#include <optional>
#include <string>

namespace amil::cli {

void save_model(const model& trained, const std::string& metadata,
                const std::filesystem::path& path);

// That last line: to write for a run from `start`, and as found in a checkpoint. Empty if cold.
std::string origin_line(const std::optional<model>& start, const std::filesystem::path& path);
std::string recorded_origin(const model& checkpoint);

}  // namespace amil::cli
