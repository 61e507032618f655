#include "adapters/cli/results/map_output.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>
#include <numeric>

#include "adapters/cli/process/failure.hpp"
#include "adapters/files/bytes/output_file.hpp"
#include "adapters/files/embedding/escape.hpp"

namespace amil::cli {
namespace {

std::string map_as_csv(const report::vertex_map& map) {
  std::string text = map.details.empty() ? "id,x,y,group\n" : "id,x,y,group,shown\n";
  std::vector<std::size_t> order(map.rows.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return map.rows[i]; });
  for (const std::size_t i : order) {
    const std::string group = map.group[i] == report::no_group ? "" : map.group_names[map.group[i]];
    text += fmt::format("{},{},{},{}", files::csv_cell(map.ids[i]), map.points[i].x,
                        map.points[i].y, files::csv_cell(group));
    text += map.details.empty() ? "\n" : fmt::format(",{}\n", files::csv_cell(map.details[i]));
  }
  return text;
}

auto renderer_for(const std::filesystem::path& path) {
  const std::string extension = path.extension().string();
  if (boost::iequals(extension, ".html")) return report::map_as_page;
  if (boost::iequals(extension, ".svg")) return report::map_as_svg;
  if (boost::iequals(extension, ".csv")) return map_as_csv;
  throw failure(exit_code::usage,
                fmt::format("{}: a map's name must end in .html, .svg or .csv.", path.string()));
}

}  // namespace

report::vertex_map map_vertices(ops::const_view embedding, const files::vertex_ids& ids,
                                const vertex_labels& colours, const map_settings& settings,
                                const report::text_of_row& details) {
  const auto id = [&](std::size_t row) { return ids[row]; };
  return report::map_vertices({embedding, colours.classes, colours.names, id, details}, settings);
}

vertex_labels numbered_labels(report::groups members, std::string_view prefix) {
  std::vector<std::string> names(report::group_count(members));
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = fmt::format("{} {}", prefix, i);
  return {std::move(members), std::move(names)};
}

std::vector<report::curve> loss_curves(const std::vector<epoch>& history) {
  std::vector<report::curve> curves;
  for (const epoch& each : history) {
    for (const auto& [name, loss] : each.losses) {
      auto found = std::ranges::find(curves, name, &report::curve::name);
      if (found == curves.end()) found = curves.insert(found, {name, {}});
      found->values.push_back(loss);
    }
  }
  return curves;
}

void check_map_output(const std::filesystem::path& path,
                      std::span<const std::filesystem::path> inputs) {
  renderer_for(path);
  files::check_output(path, inputs);
}

void write_map(const std::filesystem::path& path, const report::vertex_map& map) {
  files::write_file(path, renderer_for(path)(map));
}

}  // namespace amil::cli
