#include "plugin/answers/predict/committee.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "ops/dense/rows.hpp"
#include "ops/points/points.hpp"

namespace amil::answers::labels {
namespace {

// The first is linear, and so cheap enough to be asked about every vertex's neighbours.
constexpr auto profile_recipes = std::to_array<profile_ridge::recipe>({
    {.parts = {.embedding = 1, .even_embedding = 0.5F, .surroundings = 1}, .penalty = 0.8F},
    {.parts = {.embedding = 1}, .penalty = 0.3F, .sharpness = 1},
    {.parts = {.surroundings = 1}, .penalty = 0.3F, .sharpness = 0.5F},
    {.parts = {.embedding = 1, .even_embedding = 0.5F, .surroundings = 1},
     .penalty = 0.2F,
     .sharpness = 0.5F},
});

// Label spreading (Zhou et al., 2004) is heard after its first hop, its second and its last. It
// goes on until a vertex has so many walks to known labels that more would only blur them.
constexpr double enough_walks = 100;
constexpr std::size_t least_hops = 3;
constexpr std::size_t most_hops = 6;
constexpr float spreading_decay = 0.8F;
// How much label must have reached a vertex, at each hearing, to outweigh the classes' shares.
constexpr std::array<float, 3> doubts{0.03F, 0.01F, 0.002F};
constexpr std::size_t belief_hops = 2;
constexpr std::size_t vertices_per_task = 512;

std::size_t hops_to_spread(const evidence& facts, std::size_t known) {
  if (!facts.neighbour_mean) return 0;
  const double vertices = facts.vertices();
  const double degree = facts.neighbour_mean->entries() / vertices;
  std::size_t hops = least_hops;
  while (hops < most_hops && known / vertices * std::pow(degree, hops) < enough_walks) ++hops;
  return hops;
}

scorer rows_of(const ops::matrix& scores) {
  return [&scores](vertex_span vertices, ops::view out) {
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      std::copy_n(scores.row(vertices[i]), out.columns, out.row(i));
    }
  };
}

}  // namespace

committee::committee(const evidence& facts, vertex_span known)
    : facts_(facts),
      known_(known),
      spreading_hops_(hops_to_spread(facts, known.size())),
      profiles_(profile_recipes.size()) {
  if (facts.attributes) attributes_.emplace(*facts.attributes, known);
  if (facts.links) links_.emplace(*facts.links, known);
  ops::parallel_for(profiles_.size(),
                    [&](std::size_t i) { profiles_[i].emplace(facts, known, profile_recipes[i]); });
}

std::size_t committee::size() const {
  return profiles_.size() + (attributes_ ? 1 : 0) + (links_ ? 1 + doubts.size() + belief_hops : 0) +
         (attributes_ && links_ ? 2 : 0);
}

void committee::consult(const lesson& from, workspace& room, const listener& hear) const {
  const scorer linear = profiles_.front()->learn(from);
  hear(linear);
  for (const auto& kernel : std::span(profiles_).subspan(1)) hear(kernel->learn(from));
  if (!links_) {
    if (attributes_) hear(wide_ridge({&*attributes_}).learn(from, room.spare));
    return;
  }
  room.beliefs.reshape(facts_.vertices(), from.labels.columns());
  spread_labels(from, room, hear);
  std::vector blocks{&*links_};
  if (attributes_) {
    hear(wide_ridge(blocks).learn(from, room.spare));
    blend_scores(1, wide_ridge({&*attributes_}).learn(from, room.spare), 0, room.beliefs);
    hear(rows_of(room.beliefs));
    hear(mean_over_neighbours(room.beliefs));
    blocks.push_back(&*attributes_);
  }
  blend_scores(1, wide_ridge(blocks).learn(from, room.spare), 0, room.beliefs);
  hear(rows_of(room.beliefs));
  blend_scores(0.5F, linear, 0.5F, room.beliefs);
  ask_neighbours(from, room, hear);
}

// A label counts by the inverse root of its vertex's degree, as under the symmetric operator.
void committee::spread_labels(const lesson& from, workspace& room, const listener& hear) const {
  const ops::csr& mean = *facts_.neighbour_mean;
  std::vector<float> strengths(known_.size());
  for (std::size_t i = 0; i < known_.size(); ++i) {
    strengths[i] = 1 / std::sqrt(1.0F + mean.row(known_[i]).size());
  }
  const float usual = std::reduce(strengths.begin(), strengths.end(), 0.0) / known_.size();
  ops::matrix seeds = ops::matrix::zeros(known_.size(), from.labels.columns());
  ops::add_scaled_rows(strengths.data(), from.labels, seeds);

  ops::matrix& reached = room.beliefs;
  ops::fill(reached, 0);
  // The seeds grow from hop to hop, which spares a pass that would shrink all the rest.
  float unit = usual;
  for (std::size_t hop = 1;; ++hop) {
    ops::scatter_add_rows(seeds, known_, reached);
    const scorer after_the_hop = hop_unless(hop == spreading_hops_, room);
    if (hop < doubts.size() || hop == spreading_hops_) {
      hear([&, doubt = unit * doubts[std::min(hop, doubts.size()) - 1]](vertex_span vertices,
                                                                        ops::view out) {
        after_the_hop(vertices, out);
        for (std::size_t i = 0; i < out.rows; ++i) {
          const float factor = 1 / (out(i, out.columns - 1) + doubt);
          for (std::size_t j = 0; j < out.columns; ++j) {
            out(i, j) = (out(i, j) + doubt * from.shares[j]) * factor;
          }
        }
      });
    }
    if (hop == spreading_hops_) return;
    ops::scale(1 / spreading_decay, seeds);
    unit /= spreading_decay;
  }
}

// What the neighbours are known to be or else believed to be, as in Correct and Smooth (Huang et
// al., 2021).
void committee::ask_neighbours(const lesson& from, workspace& room, const listener& hear) const {
  for (std::size_t hop = 1;; ++hop) {
    ops::matrix& beliefs = room.beliefs;
    for (std::size_t i = 0; i < known_.size(); ++i) {
      if (from.is_hidden(i)) continue;
      std::copy_n(from.labels.row(i), beliefs.columns(), beliefs.row(known_[i]));
    }
    hear(hop_unless(hop == belief_hops, room));
    if (hop == belief_hops) return;
  }
}

scorer committee::hop_unless(bool is_last, workspace& room) const {
  if (is_last) return mean_over_neighbours(room.beliefs);
  ops::matrix& next = room.spare.front();
  next.reshape(room.beliefs.rows(), room.beliefs.columns());
  ops::multiply_rows(whole(*facts_.neighbour_mean), room.beliefs, next);
  std::swap(room.beliefs, next);
  return rows_of(room.beliefs);
}

void committee::blend_scores(float a, const scorer& member, float b, ops::matrix& sums) const {
  ops::parallel_blocks(sums.rows(), vertices_per_task, [&](std::size_t first, std::size_t count) {
    std::vector<std::uint32_t> vertices(count);
    std::iota(vertices.begin(), vertices.end(), first);
    ops::matrix scores(count, sums.columns());
    member(vertices, scores);
    ops::blend(a, scores, b, sums.row_range(first, count));
  });
}

scorer committee::mean_over_neighbours(const ops::matrix& scores) const {
  return [this, &scores](vertex_span vertices, ops::view out) {
    ops::multiply_rows(whole(ops::gathered(*facts_.neighbour_mean, vertices)), scores, out);
  };
}

}  // namespace amil::answers::labels
