#include "plugin/views/known_vertices.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <numeric>

#include "ops/dense/principal_axes.hpp"
#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "plugin/views/sample.hpp"

namespace amil::views {
namespace {

// A graph whose old vertices gained many links still passes, and one with half its ids mixed up
// does not.
constexpr double least_share_of_smoothness = 0.6;
constexpr std::size_t farthest_newcomer = 16;  // In hops.
constexpr std::size_t keys_per_task = 16384;

// Over a sample of the edges whose ends both have a row.
float smoothness_of(const ops::graph& g, const ops::row_store& t) {
  const std::vector<std::uint32_t> rows = spread_sample(g.vertices, quantile_sample_size, 0);
  const ops::csr chosen = some_neighbours(g, rows, 2);
  const ops::matrix own = t.gathered(rows, t.columns());
  const ops::matrix others = ops::fetch_rows(g.vertices, t, chosen.indices, t.columns());
  std::array<double, 2> sums{};
  ops::for_entries(chosen.offsets, 0, chosen.entries(), [&](std::uint32_t i, std::size_t e) {
    if (ops::any_rows(own).is_zero_row(i) || ops::any_rows(others).is_zero_row(e)) return;
    sums = {sums[0] + 1, sums[1] + ops::dot(own.row(i), others.row(e), t.columns())};
  });
  g.ranks().sum(std::span<double>(sums));
  // Less what any two vertices share.
  ops::matrix centred(own);
  const ops::matrix mean = ops::centre_columns(centred, own, g.ranks());
  return static_cast<float>(sums[1] / std::max(sums[0], 1.0) - ops::inner_product(mean, mean));
}

// Copies the rows of the vertices that the model knows, zeroes the rest, and counts the former.
std::uint64_t copy_known(const amil_graph& g, const known_vertices& known, bool same_graph,
                         ops::row_store& t) {
  const auto in_place = [&](std::size_t row) {
    const std::size_t vertex = g.vertices.first() + row;
    return same_graph || (vertex < known.keys.size() && known.keys[vertex] == g.key_of(row));
  };
  // A graph mostly grows at its end, and then few vertices need looking up.
  std::vector<std::pair<std::uint64_t, std::uint32_t>> wanted;
  std::vector<std::uint32_t> sources(t.rows());
  std::iota(sources.begin(), sources.end(), g.vertices.first());
  constexpr auto nowhere = ~std::uint32_t{0};
  for (std::uint32_t row = 0; row < t.rows(); ++row) {
    if (in_place(row)) continue;
    wanted.emplace_back(g.key_of(row), row);
    sources[row] = nowhere;
  }
  std::ranges::sort(wanted);
  ops::parallel_blocks(
      wanted.empty() ? 0 : known.keys.size(), keys_per_task,
      [&](std::size_t first, std::size_t count) {
        for (auto vertex = static_cast<std::uint32_t>(first); vertex < first + count; ++vertex) {
          const auto found = std::ranges::lower_bound(wanted, std::pair(known.keys[vertex], 0U));
          if (found != wanted.end() && found->first == known.keys[vertex])
            sources[found->second] = vertex;
        }
      });
  t.fill([&](std::size_t first, ops::view block) {
    ops::fill(block, 0);
    for (std::size_t i = 0; i < block.rows; ++i) {
      if (sources[first + i] != nowhere)
        known.structure.read(sources[first + i], 0, block.row_range(i, 1));
    }
  });
  return g.ranks().total<std::uint64_t>(t.rows() - std::ranges::count(sources, nowhere));
}

// Gives each empty row its neighbours' direction, and counts the linked rows that are still empty.
std::uint64_t spread_to_empty_rows(const ops::graph& g, const ops::row_store& hopped,
                                   ops::row_store& t) {
  std::atomic<std::uint64_t> empty = 0;
  t.update([&](std::size_t first, ops::view block) {
    for (std::size_t i = 0; i < block.rows; ++i) {
      if (g.degree(first + i) == 0 || !ops::any_rows(block).is_zero_row(i)) continue;
      if (hopped.rows() > 0) hopped.read(first + i, 0, block.row_range(i, 1));
      ops::normalise_rows(block.row_range(i, 1));
      empty += ops::any_rows(block).is_zero_row(i) ? 1 : 0;
    }
  });
  return g.ranks().total(empty.load());
}

}  // namespace

std::shared_ptr<const known_vertices> remember(const amil_graph& g, std::uint64_t fingerprint,
                                               ops::row_store structure) {
  auto known = std::make_shared<known_vertices>();
  known->graph_fingerprint = fingerprint;
  known->smoothness = smoothness_of(g, structure);
  known->keys.resize(g.vertices.total());
  std::uint64_t* own_keys = known->keys.data() + g.vertices.first();
  ops::parallel_blocks(structure.rows(), keys_per_task, [&](std::size_t first, std::size_t count) {
    for (std::size_t row = first; row < first + count; ++row) own_keys[row] = g.key_of(row);
  });
  if (g.ranks().count() == 1) {
    known->structure = std::move(structure);
    return known;
  }
  known->structure.reshape(g.vertices.total(), structure.columns(), structure.precision());
  std::ranges::copy_n(structure.bytes(), structure.rows() * structure.row_bytes(),
                      known->structure.bytes() + g.vertices.first() * structure.row_bytes());
  g.vertices.share_rows(known->keys.data(), sizeof(std::uint64_t));
  g.vertices.share_rows(known->structure.bytes(), structure.row_bytes());
  return known;
}

placement place_vertices(const job& work, std::uint64_t fingerprint, const known_vertices* known,
                         ops::propagation& s, ops::row_store& t) {
  const amil_graph& g = work.graph;
  placement placed;
  if (known != nullptr) {
    const bool same_graph =
        known->graph_fingerprint == fingerprint && known->keys.size() == g.vertices.total();
    placed.known = copy_known(g, *known, same_graph, t);
    if (same_graph) return placed;
    if (smoothness_of(g, t) < least_share_of_smoothness * known->smoothness) placed.known = 0;
  }
  if (placed.known == 0) {
    t.fill([](std::size_t, ops::view block) { ops::fill(block, 0); });
    return {0, g.vertices.total() - g.isolated};
  }

  ops::row_store hopped;
  placed.unplaced = spread_to_empty_rows(g, hopped, t);
  for (std::size_t hop = 0; hop < farthest_newcomer && placed.unplaced > 0; ++hop) {
    work.poll();
    hopped.reshape(t.rows(), t.columns(), t.precision());
    s.apply(t.columns(), reader_of(t), {{writer_of(hopped)}}, t.precision());
    const std::uint64_t left = spread_to_empty_rows(g, hopped, t);
    if (std::exchange(placed.unplaced, left) == left) break;
  }
  return placed;
}

}  // namespace amil::views
