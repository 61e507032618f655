#include "plugin/training/collapse.hpp"

#include <algorithm>
#include <set>

#include "ops/ranks/shares.hpp"
#include "ops/runtime/hash.hpp"
#include "plugin/failure.hpp"
#include "plugin/views/sample.hpp"

namespace amil::training {
namespace {

constexpr std::size_t vertices_to_check = 512;
constexpr std::size_t fewest_to_judge = 8;
constexpr std::size_t fewest_dimensions = 4;  // With fewer, rows of unit length repeat by nature.

struct hashed_vertex {
  std::uint64_t neighbours;
  std::uint64_t with_itself;
  std::uint64_t row;
};

}  // namespace

void check_not_collapsed(const ops::graph& g, ops::const_view embedding) {
  if (embedding.columns < fewest_dimensions) return;
  std::vector<hashed_vertex> own;
  for (const std::uint32_t row : views::spread_sample(g.vertices, vertices_to_check, 0)) {
    if (g.degree(row) == 0) continue;
    std::uint64_t neighbours = 0;
    for (const std::uint32_t neighbour : g.neighbours.row(row))
      neighbours += ops::row_salt(neighbour);
    own.push_back({neighbours, neighbours + ops::row_salt(g.vertices.first() + row),
                   ops::hash_bytes(embedding.row(row), embedding.columns * sizeof(float))});
  }
  // Twins, such as a star's leaves or a clique's members, may well be alike, and count once. In a
  // clique, though, weights tell the members apart.
  const bool weighted =
      g.ranks().any(std::ranges::adjacent_find(g.neighbours.values, std::not_equal_to()) !=
                    g.neighbours.values.end());
  std::set<std::uint64_t> seen;
  std::multiset<std::uint64_t> rows;
  for (const hashed_vertex& vertex : ops::gather_items(g.ranks(), own)) {
    const bool is_new = seen.insert(vertex.neighbours).second;
    if (is_new && (weighted || seen.insert(vertex.with_itself).second)) rows.insert(vertex.row);
  }
  const auto is_most = [&](std::uint64_t row) { return 2 * rows.count(row) > rows.size(); };
  if (rows.size() < fewest_to_judge || std::ranges::none_of(rows, is_most)) return;
  throw failure(AMIL_DIVERGED,
                "The embedding collapsed: most vertices got the same vector, although their "
                "neighbours differ. If you set `trust` or a learning rate, try the default.");
}

}  // namespace amil::training
