#include "adapters/report/map/vertex_map.hpp"

#include <algorithm>
#include <unordered_set>

#include "ops/dense/rows.hpp"
#include "ops/points/neighbours.hpp"
#include "ops/points/points.hpp"
#include "ops/text/numbers.hpp"

namespace amil::report {
namespace {

constexpr std::size_t nearest_on_page = 5;

// In the order of painting: random, so that no group covers the others, and the kept rows last.
std::vector<std::uint32_t> rows_to_draw(ops::const_view embedding, const map_settings& settings) {
  std::vector<std::uint32_t> wanted = settings.kept;
  if (!wanted.empty() && settings.sample < embedding.rows) {
    const ops::matrix unit = ops::directions(embedding);
    const std::size_t k = std::min(nearest_on_page, embedding.rows - 1);
    for (const std::uint32_t row : settings.kept) {
      for (const ops::match& near : ops::nearest(unit.row_range(row, 1), unit, k, row))
        wanted.push_back(near.row);
    }
  }
  std::unordered_set<std::uint32_t> taken;
  std::erase_if(wanted, [&](std::uint32_t row) { return !taken.insert(row).second; });

  auto rows = ops::random_sample(embedding.rows, settings.sample, {settings.seed, "map"});
  std::erase_if(rows, [&](std::uint32_t row) { return taken.contains(row); });
  const std::size_t room = settings.sample - std::min<std::size_t>(settings.sample, wanted.size());
  rows.resize(std::min(rows.size(), room));
  rows.insert(rows.end(), wanted.begin(), wanted.end());
  return rows;
}

}  // namespace

vertex_map map_vertices(const map_subject& subject, const map_settings& settings) {
  const std::vector<std::uint32_t> rows = rows_to_draw(subject.embedding, settings);
  const ops::matrix points = ops::gathered(subject.embedding, rows);
  vertex_map map;
  map.rows = rows;
  map.title = settings.title;
  map.vertices = subject.embedding.rows;
  map.legend_title = settings.legend_title;
  map.group_names = subject.group_names;
  map.points = tsne(points, settings.seed, settings.on_progress);

  const std::unordered_set kept(settings.kept.begin(), settings.kept.end());
  const std::size_t k = std::min(nearest_on_page, rows.size() - 1);
  const auto matches = ops::nearest_by_cosine(points, k);
  for (std::uint32_t i = 0; i < rows.size(); ++i) {
    map.ids.push_back(subject.id(rows[i]));
    if (subject.detail) map.details.push_back(subject.detail(rows[i]));
    map.group.push_back(subject.group[rows[i]]);
    if (kept.contains(rows[i])) map.kept.push_back(i);
    auto& nearest = map.nearest.emplace_back();
    for (std::size_t rank = 0; rank < k; ++rank) nearest.push_back(matches[i * k + rank].row);
  }
  map.facts = {{"vertices", ops::with_commas(map.vertices)},
               {"dimensions", std::to_string(points.columns())}};
  return map;
}

}  // namespace amil::report
