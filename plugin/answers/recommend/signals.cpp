#include "plugin/answers/recommend/signals.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "ops/dense/rows.hpp"

namespace amil::answers::recommender {
namespace {

constexpr std::size_t logarithms = signal::allocation_share;
constexpr std::size_t shares = signal::cosine - signal::allocation_share;

// Added before each logarithm: about the least value of that signal that still means something.
constexpr std::array<float, logarithms> floors{
    0.5F, 0x1p-10F, 0x1p-5F, 0x1p-14F, 0x1p-8F, 0x1p-18F, 0.5F,    0.5F,
    0.5F, 0.5F,     0x1p-6F, 0x1p-6F,  0x1p-7F, 0x1p-9F,  0x1p-9F, 0x1p-9F};

// A float's bits are its logarithm to within 0.09. That is close enough, and vectorises.
float rough_log2(float x) {
  return static_cast<float>(std::bit_cast<std::int32_t>(x)) * 0x1p-23F - 127;
}

void write_path_signals(const ranked_graph& g, const query& u, const paths& v, float* row) {
  const float damping = 1 / std::sqrt(std::max<float>(g.degree(v.vertex), 1));
  row[signal::common] = v.common;
  row[signal::allocation] = row[signal::allocation_share] = v.allocation;
  row[signal::damped] = v.damped;
  row[signal::allocation3] = v.allocation3;
  row[signal::damped3] = v.damped3;
  row[signal::peers] = row[signal::peers_share] = v.peers;
  row[signal::lookalikes] = row[signal::lookalikes_share] = v.lookalikes;
  row[signal::damped_share] = v.damped * damping;
  row[signal::allocation3_share] = v.allocation3 * damping;
  row[signal::damped3_share] = v.damped3;
  row[signal::own_degree] = static_cast<float>(g.degree(u.vertex));
  row[signal::degree] = static_cast<float>(g.degree(v.vertex));
  row[signal::neighbour_degree] = g.neighbour_degree[v.vertex];
  row[signal::own_closure] = u.closure;
  row[signal::overlap] =
      v.common / std::max(1.0F, std::min(row[signal::own_degree], row[signal::degree]));
  row[signal::type_affinity] = g.links.affinity(g.type_of(u.vertex), g.type_of(v.vertex));
  row[signal::type_share] = u.type_shares[g.type_of(v.vertex)];
  row[signal::own_side] = g.type_of(u.vertex) == 0 ? 0 : 1;
}

void write_profile_signals(const evidence& known, const query& u, const float* v, float* row) {
  row[signal::cosine] = ops::dot(u.profile, v, known.dimensions);
  row[signal::distance] = 1 - row[signal::cosine];
  row[signal::neighbours_cosine] = ops::dot(u.neighbours_profile, v, known.dimensions);
  const float unit = 1 / static_cast<float>(known.graph.vertices());
  float reconstructed = 0;
  for (std::size_t i = 0, first = known.dimensions; i < svd_ranks.size(); ++i) {
    const std::size_t end = known.dimensions + svd_ranks[i];
    if (known.effort.svd) {
      reconstructed += unit * ops::dot(u.neighbours_profile + first, v + first, end - first);
    }
    row[signal::svd + i] = row[signal::svd_share + i] = reconstructed;
    first = end;
  }
}

}  // namespace

void write_signals(const evidence& known, const query& u, std::span<const paths> candidates,
                   ops::const_view profiles, ops::view out) {
  std::array<float, shares> largest{};
  largest.fill(1e-9F);
  float nearest = -1;
  float nearest_to_neighbours = -1;
  for (std::size_t i = 0; i < out.rows; ++i) {
    write_path_signals(known.graph, u, candidates[i], out.row(i));
    write_profile_signals(known, u, profiles.row(i), out.row(i));
  }
  for (std::size_t i = 0; i < out.rows; ++i) {
    const float* row = out.row(i);
    for (std::size_t j = 0; j < shares; ++j) {
      largest[j] = std::max(largest[j], std::abs(row[signal::allocation_share + j]));
    }
    nearest = std::max(nearest, row[signal::cosine]);
    nearest_to_neighbours = std::max(nearest_to_neighbours, row[signal::neighbours_cosine]);
  }
  for (float& each : largest) each = 1 / each;
  for (std::size_t i = 0; i < out.rows; ++i) {
    float* row = out.row(i);
    row[signal::cosine_gap] = nearest - row[signal::cosine];
    row[signal::neighbours_cosine_gap] = nearest_to_neighbours - row[signal::neighbours_cosine];
    for (std::size_t j = 0; j < shares; ++j) row[signal::allocation_share + j] *= largest[j];
    for (std::size_t j = 0; j < logarithms; ++j) {
      row[j] = rough_log2((row[j] + std::abs(row[j])) / 2 + floors[j]);
    }
  }
}

}  // namespace amil::answers::recommender
