// The numbers by which the ranker judges a candidate v for a vertex u. A saved ranker depends on
// their order and meaning.
#pragma once

#include <cstddef>
#include <span>

#include "ops/dense/matrix.hpp"
#include "plugin/answers/recommend/evidence.hpp"
#include "plugin/answers/recommend/walks.hpp"

namespace amil::answers::recommender {

struct signal {
  enum : std::size_t {
    // As logarithms.
    common,
    allocation,
    damped,
    allocation3,
    damped3,
    peers,
    lookalikes,
    own_degree,
    degree,
    neighbour_degree,
    own_closure,
    type_affinity,
    distance,
    svd,  // One for each rank.
    // As shares of the best among u's candidates.
    allocation_share = svd + svd_ranks.size(),
    damped_share,
    allocation3_share,
    damped3_share,
    peers_share,
    lookalikes_share,
    svd_share,  // One for each rank.
    // As they are.
    cosine = svd_share + svd_ranks.size(),
    cosine_gap,
    neighbours_cosine,
    neighbours_cosine_gap,
    type_share,
    own_side,
    overlap,
    count
  };
};

// What is known of the vertex that a list is for.
struct query {
  std::uint32_t vertex;
  const float* profile;
  const float* neighbours_profile;     // Its embedding part has unit length.
  float closure;                       // The share of its two-step walks that end at a neighbour.
  std::span<const float> type_shares;  // Of its neighbours.
};

// Writes a row of signals for each candidate.
void write_signals(const evidence& known, const query& u, std::span<const paths> candidates,
                   ops::const_view profiles, ops::view out);

}  // namespace amil::answers::recommender
