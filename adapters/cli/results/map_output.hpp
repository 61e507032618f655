// From an embedding to a picture's file, for `plot`, `demo` and `reproduce`.
#pragma once

#include <amil/options.hpp>

#include <filesystem>
#include <span>
#include <vector>

#include "adapters/cli/results/label_input.hpp"
#include "adapters/report/map/vertex_map.hpp"
#include "ops/dense/matrix.hpp"

namespace amil::cli {

using report::map_settings;

// `details` are shown beside the ids.
report::vertex_map map_vertices(ops::const_view embedding, const files::vertex_ids& ids,
                                const vertex_labels& colours, const map_settings& settings,
                                const report::text_of_row& details = {});

// Names the groups "PREFIX 0", "PREFIX 1"...
vertex_labels numbered_labels(report::groups members, std::string_view prefix);

std::vector<report::curve> loss_curves(const std::vector<epoch>& history);

// Throws now what `write_map` would throw later, and if `path` is one of `inputs`.
void check_map_output(const std::filesystem::path& path,
                      std::span<const std::filesystem::path> inputs = {});
// An .html page, an .svg picture, or the coordinates as .csv.
void write_map(const std::filesystem::path& path, const report::vertex_map& map);

}  // namespace amil::cli
