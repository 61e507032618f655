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

// Label spreading (Zhou et al., 2004) is heard after each of these hops.
constexpr std::array<std::size_t, 3> heard_hops{1, 2, 6};
constexpr float spreading_decay = 0.8F;
// How much label must have reached a vertex, after each, to outweigh the classes' shares.
constexpr std::array<float, 3> doubts{0.03F, 0.01F, 0.002F};
constexpr std::size_t belief_hops = 2;
constexpr std::size_t vertices_per_task = 512;

}  // namespace

committee::committee(const evidence& facts, vertex_span known)
    : facts_(facts), known_(known), profiles_(profile_recipes.size()) {
  if (facts.attributes) attributes_.emplace(*facts.attributes, known);
  if (facts.links) links_.emplace(*facts.links, known);
  ops::parallel_for(profiles_.size(),
                    [&](std::size_t i) { profiles_[i].emplace(facts, known, profile_recipes[i]); });
}

std::size_t committee::size() const {
  return profiles_.size() + (attributes_ ? 1 : 0) +
         (links_ ? 1 + heard_hops.size() + belief_hops : 0) + (attributes_ && links_ ? 2 : 0);
}

void committee::consult(const lesson& from, const listener& hear) const {
  const scorer linear = profiles_.front()->learn(from);
  hear(linear);
  for (const auto& kernel : std::span(profiles_).subspan(1)) hear(kernel->learn(from));
  if (!links_) {
    if (attributes_) hear(wide_ridge({&*attributes_}).learn(from));
    return;
  }
  spread_labels(from, hear);
  ops::matrix beliefs = ops::matrix::zeros(facts_.vertices(), from.labels.columns());
  std::vector blocks{&*links_};
  if (attributes_) {
    hear(wide_ridge(blocks).learn(from));
    const wide_ridge alone({&*attributes_});
    const scorer by_attributes = alone.learn(from);
    hear(by_attributes);
    add_scores(by_attributes, 1, beliefs);
    hear(mean_over_neighbours(beliefs));
    ops::fill(beliefs, 0);
    blocks.push_back(&*attributes_);
  }
  const wide_ridge joint(blocks);
  add_scores(joint.learn(from), 1, beliefs);
  hear([&](vertex_span vertices, ops::view out) {
    ops::copy(ops::gathered(beliefs, vertices), out);
  });
  ops::scale(0.5F, beliefs);
  add_scores(linear, 0.5F, beliefs);
  ask_neighbours(std::move(beliefs), from, hear);
}

// A label counts by the inverse root of its vertex's degree, as under the symmetric operator.
void committee::spread_labels(const lesson& from, const listener& hear) const {
  const ops::csr& mean = *facts_.neighbour_mean;
  std::vector<float> strengths(known_.size());
  for (std::size_t i = 0; i < known_.size(); ++i) {
    strengths[i] = 1 / std::sqrt(1.0F + mean.row(known_[i]).size());
  }
  const float usual = std::reduce(strengths.begin(), strengths.end(), 0.0) / known_.size();
  ops::matrix seeds = ops::matrix::zeros(known_.size(), from.labels.columns());
  ops::add_scaled_rows(strengths.data(), from.labels, seeds);

  ops::matrix reached = ops::matrix::zeros(facts_.vertices(), seeds.columns());
  ops::matrix next(reached.rows(), reached.columns());
  // The seeds grow from hop to hop, which spares a pass that would shrink all the rest.
  float unit = usual;
  for (std::size_t hop = 1, heard = 0;; ++hop) {
    ops::scatter_add_rows(seeds, known_, reached);
    if (hop == heard_hops[heard]) {
      hear([&, doubt = unit * doubts[heard]](vertex_span vertices, ops::view out) {
        mean_over_neighbours(reached)(vertices, out);
        for (std::size_t i = 0; i < out.rows; ++i) {
          const float factor = 1 / (out(i, out.columns - 1) + doubt);
          for (std::size_t j = 0; j < out.columns; ++j) {
            out(i, j) = (out(i, j) + doubt * from.shares[j]) * factor;
          }
        }
      });
      if (++heard == heard_hops.size()) return;
    }
    ops::multiply_rows(whole(mean), reached, next);
    std::swap(reached, next);
    ops::scale(1 / spreading_decay, seeds);
    unit /= spreading_decay;
  }
}

// What the neighbours are known to be or else believed to be, as in Correct and Smooth (Huang et
// al., 2021).
void committee::ask_neighbours(ops::matrix beliefs, const lesson& from,
                               const listener& hear) const {
  for (std::size_t hop = 1;; ++hop) {
    for (std::size_t i = 0; i < known_.size(); ++i) {
      if (from.is_hidden(i)) continue;
      std::copy_n(from.labels.row(i), beliefs.columns(), beliefs.row(known_[i]));
    }
    hear(mean_over_neighbours(beliefs));
    if (hop == belief_hops) return;
    ops::matrix next(beliefs.rows(), beliefs.columns());
    ops::multiply_rows(whole(*facts_.neighbour_mean), beliefs, next);
    beliefs = std::move(next);
  }
}

void committee::add_scores(const scorer& member, float weight, ops::matrix& sums) const {
  ops::parallel_blocks(sums.rows(), vertices_per_task, [&](std::size_t first, std::size_t count) {
    std::vector<std::uint32_t> vertices(count);
    std::iota(vertices.begin(), vertices.end(), first);
    ops::matrix scores(count, sums.columns());
    member(vertices, scores);
    ops::add(weight, scores, sums.row_range(first, count));
  });
}

scorer committee::mean_over_neighbours(const ops::matrix& scores) const {
  return [this, &scores](vertex_span vertices, ops::view out) {
    ops::multiply_rows(whole(ops::gathered(*facts_.neighbour_mean, vertices)), scores, out);
  };
}

}  // namespace amil::answers::labels
