#include "adapters/cli/results/map_output.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/predicate.hpp>

#include <algorithm>

#include "adapters/cli/process/failure.hpp"
#include "adapters/files/bytes/output_file.hpp"
#include "adapters/report/map/tsne.hpp"
#include "adapters/report/points.hpp"
#include "adapters/report/scores/neighbours.hpp"
#include "ops/dense/rows.hpp"

namespace amil::cli {
namespace {

constexpr std::size_t nearest_on_page = 5;

auto renderer_for(const std::filesystem::path& path) {
  const std::string extension = path.extension().string();
  if (boost::iequals(extension, ".html")) return report::map_as_page;
  if (boost::iequals(extension, ".svg")) return report::map_as_svg;
  throw failure(exit_code::usage,
                fmt::format("{}: a map's name must end in .html or .svg.", path.string()));
}

}  // namespace

report::vertex_map map_vertices(ops::const_view embedding, const files::vertex_ids& ids,
                                const files::vertex_labels& colours, const map_settings& settings) {
  // Random order also keeps any one group from being painted over the others.
  const auto rows = report::random_sample(embedding.rows, settings.sample, {settings.seed, "map"});
  const ops::matrix points = ops::gathered(embedding, rows);
  report::vertex_map map;
  map.title = settings.title;
  map.vertices = embedding.rows;
  map.legend_title = settings.legend_title;
  map.group_names = colours.names;
  map.points = report::tsne(points, settings.seed);

  const std::size_t k = std::min(nearest_on_page, rows.size() - 1);
  const auto matches = report::cosine_search(points).nearest(0, rows.size(), k);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    map.ids.push_back(ids[rows[i]]);
    map.group.push_back(colours.classes[rows[i]]);
    auto& nearest = map.nearest.emplace_back();
    for (std::size_t rank = 0; rank < k; ++rank) nearest.push_back(matches[i * k + rank].row);
  }
  map.facts = {{"vertices", fmt::to_string(fmt::group_digits(embedding.rows))},
               {"dimensions", std::to_string(embedding.columns)}};
  return map;
}

files::vertex_labels numbered_labels(report::groups members, std::string_view prefix) {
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
