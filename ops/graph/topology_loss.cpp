#include "ops/graph/topology_loss.hpp"

#include <algorithm>
#include <cmath>

#include "ops/dense/dense.hpp"
#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/simd/kernels.hpp"

namespace amil::ops {
namespace {

constexpr std::size_t pair_tile = 256;

template <class View>
View tile_of(View x, std::size_t index) {
  return x.row_range(index * pair_tile, std::min(pair_tile, x.rows - index * pair_tile));
}

// Scores a × b as unlinked. A pair (u, v) and its mirror (v, u) both pull on u, hence the 2.
double unlinked_tile(const_view a, const_view b, float weight, view a_gradient, view b_gradient) {
  matrix logits(a.rows, b.rows);
  multiply_tile(a, transposed(b), logits);
  const double loss = weight * simd().softplus(logits, 1, 2 * weight);
  multiply_tile(logits, b, a_gradient, {.into = store::add});
  if (b_gradient.data == nullptr) return loss;
  multiply_tile(transposed(logits), a, b_gradient, {.into = store::add});
  return 2 * loss;
}

// Round r takes the tiles with i + j ≡ r. They share no rows, so they run at once without locks.
double unlinked_within(const_view z, float weight, view gradient,
                       const std::function<void()>& poll) {
  const std::size_t tiles = ceil_div(z.rows, pair_tile);
  double loss = 0;
  for (std::size_t round = 0; round < tiles; ++round) {
    loss += parallel_sum(tiles, [&](std::size_t i) {
      const std::size_t j = (round + tiles - i) % tiles;
      if (j < i) return 0.0;
      poll();
      return unlinked_tile(tile_of(z, i), tile_of(z, j), weight, tile_of(gradient, i),
                           i == j ? view{} : tile_of(gradient, j));
    });
  }
  return loss;
}

double unlinked_across(const_view z, const_view other, float weight, view gradient,
                       const std::function<void()>& poll) {
  return parallel_sum(ceil_div(z.rows, pair_tile), [&](std::size_t i) {
    double loss = 0;
    for (std::size_t j = 0; j < ceil_div(other.rows, pair_tile); ++j) {
      poll();
      loss += unlinked_tile(tile_of(z, i), tile_of(other, j), weight, tile_of(gradient, i), {});
    }
    return loss;
  });
}

// Rescores the links into `other`, the block of Z whose first vertex is `other_first`.
double correct_links(const graph& g, const_view z, const_view other, std::size_t other_first,
                     pair_weights weights, view gradient) {
  return parallel_sum(ceil_div(z.rows, pair_tile), [&](std::size_t tile) {
    double loss = 0;
    for (std::size_t u = tile * pair_tile; u < std::min(z.rows, (tile + 1) * pair_tile); ++u) {
      const auto correct = [&](std::size_t vertex) {
        if (vertex - other_first >= other.rows) return;
        const const_view partner = other.row_range(vertex - other_first, 1);
        const float logit = dot(z.row(u), partner.data, z.columns);
        const float decay = std::exp(-std::abs(logit));
        const float shared = std::log1p(decay);
        const float sigmoid = (logit < 0 ? decay : 1) / (1 + decay);
        loss += weights.linked * (shared + std::max(-logit, 0.0F)) -
                weights.unlinked * (shared + std::max(logit, 0.0F));
        const float slope = weights.linked * (sigmoid - 1) - weights.unlinked * sigmoid;
        simd().blend(2 * slope, partner, 1, gradient.row_range(u, 1));
      };
      correct(g.vertices.first() + u);
      std::ranges::for_each(g.neighbours.row(u), correct);
    }
    return loss;
  });
}

}  // namespace

double all_pairs_loss(const graph& g, const_view z, pair_weights weights, view gradient,
                      const std::function<void()>& poll) {
  double loss = unlinked_within(z, weights.unlinked, gradient, poll);
  loss += correct_links(g, z, z, g.vertices.first(), weights, gradient);

  // The other ranks' blocks of Z come one at a time.
  const ranks& team = g.ranks();
  matrix other;
  for (std::size_t shift = 1; shift < team.count(); ++shift) {
    const std::size_t from = (team.own() + shift) % team.count();
    rank_counts sent(team.count());
    rank_counts received(team.count());
    sent[(team.own() + team.count() - shift) % team.count()] = z.rows;
    received[from] = g.vertices.count_of(from);
    other.reshape(received[from], z.columns);
    const matrix own(z);
    team.exchange(own.row(0), sent, other.row(0), received, own.all().stride * sizeof(float));
    loss += unlinked_across(z, other, weights.unlinked, gradient, poll);
    loss += correct_links(g, z, other, g.vertices.first_of(from), weights, gradient);
  }
  return loss;
}

}  // namespace amil::ops
