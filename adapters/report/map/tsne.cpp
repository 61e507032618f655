#include "adapters/report/map/tsne.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "adapters/report/map/repulsion.hpp"
#include "ops/dense/dense.hpp"
#include "ops/dense/principal_axes.hpp"
#include "ops/dense/rows.hpp"
#include "ops/points/neighbours.hpp"
#include "ops/points/points.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::report {
namespace {

constexpr std::size_t perplexity = 30;

struct phase {
  int steps;
  float exaggeration;
  float momentum;
};

constexpr phase gathering{250, 12, 0.5F};
constexpr phase settling{750, 1, 0.8F};

// For each point the others that attract it, with the paper's p as the score.
using affinities = std::vector<std::vector<ops::match>>;

// Turns squared distances into Gaussian weights of sum 1, bisecting for the wanted entropy.
void weigh_neighbours(std::span<ops::match> neighbours, double entropy) {
  std::vector<double> weights(neighbours.size());
  double sum = 0;
  double low = -30;  // Bounds on the logarithm of the precision.
  double high = 30;
  while (high - low > 1e-4) {
    const double precision = std::exp((low + high) / 2);
    double energy = sum = 0;
    for (std::size_t j = 0; j < neighbours.size(); ++j) {
      const double exponent = precision * (neighbours[j].score - neighbours[0].score);
      weights[j] = std::exp(-exponent);
      sum += weights[j];
      energy += weights[j] * exponent;
    }
    (std::log(sum) + energy / sum > entropy ? low : high) = (low + high) / 2;
  }
  for (std::size_t j = 0; j < neighbours.size(); ++j) neighbours[j].score = weights[j] / sum;
}

affinities affinities_of(ops::const_view points) {
  const std::size_t k = std::min(3 * perplexity, points.rows - 1);
  auto neighbours = ops::nearest_by_distance(points, k);
  const auto of = [&](std::size_t i) { return std::span(neighbours).subspan(i * k, k); };
  const double entropy = std::log(std::max(k / 3.0, 1.0));
  ops::parallel_for(points.rows, [&](std::size_t i) { weigh_neighbours(of(i), entropy); });

  affinities joint(points.rows);
  for (std::uint32_t i = 0; i < points.rows; ++i) {
    for (const auto [weight, other] : of(i)) {
      const float half = weight / (2 * points.rows);
      if (half < 1e-15F) continue;  // It would only breed denormal numbers.
      joint[i].push_back({half, other});
      joint[other].push_back({half, i});
    }
  }
  return joint;
}

// Rows of x and y, padded to whole blocks. A little noise lets equal points part.
ops::matrix starting_positions(ops::const_view points, std::uint64_t seed) {
  constexpr float size = 1e-4F;
  ops::matrix along(2, points.rows);
  // The points are centred already, so the projection needs no bias.
  const auto axes = ops::principal_axes(points, 2, {}, {seed, "t-SNE axes"});
  ops::multiply(ops::transposed(axes.projection.weights), ops::transposed(points), along);
  const auto variance = static_cast<float>(axes.variances[0]);
  ops::matrix positions(2, ops::ceil_div(points.rows, repulsion_block) * repulsion_block);
  ops::random_stream(seed, "t-SNE start").fill_uniform(positions, size / 100);
  if (variance > 0) {
    ops::add(size / std::sqrt(variance), along, positions.column_range(0, points.rows));
  }
  return positions;
}

class tsne_descent {
 public:
  tsne_descent(affinities attracted, ops::matrix start)
      : attracted_(std::move(attracted)),
        count_(attracted_.size()),
        rate_(std::max(count_ / gathering.exaggeration, 200.0F)),
        position_(std::move(start)),
        push_(3, position_.columns()),
        pull_(2, count_),
        velocity_(2, count_),
        gain_(2, count_) {}

  void run(const phase& now, const std::function<void()>& after_step) {
    ops::fill(velocity_, 0);
    ops::fill(gain_, 1);
    for (int step = 0; step < now.steps; ++step) {
      ops::parallel_blocks(count_, repulsion_block, [&](std::size_t first, std::size_t count) {
        sum_repulsion(position_, count_, first, push_);
        for (std::size_t i = first; i < first + count; ++i) sum_attraction(i);
      });
      advance(now);
      after_step();
    }
  }

  point at(std::size_t i) const { return {position_(0, i), position_(1, i)}; }

 private:
  void sum_attraction(std::size_t i) {
    const point own = at(i);
    point sum;
    for (const auto [weight, other] : attracted_[i]) {
      const point gap{own.x - at(other).x, own.y - at(other).y};
      const float force = weight / (1 + gap.x * gap.x + gap.y * gap.y);
      sum = {sum.x + force * gap.x, sum.y + force * gap.y};
    }
    pull_(0, i) = sum.x;
    pull_(1, i) = sum.y;
  }

  // Momentum, and a gain that grows while a coordinate keeps its direction.
  void advance(const phase& now) {
    const float all_pairs = std::reduce(push_.row(2), push_.row(2) + count_, 0.0) - count_;
    const float per_pair = 1 / std::max(all_pairs, 1e-6F);
    for (std::size_t axis = 0; axis < 2; ++axis) {
      for (std::size_t i = 0; i < count_; ++i) {
        const float gradient = now.exaggeration * pull_(axis, i) - per_pair * push_(axis, i);
        float& gain = gain_(axis, i);
        float& velocity = velocity_(axis, i);
        gain = gradient * velocity < 0 ? gain + 0.2F : std::max(gain * 0.8F, 0.01F);
        velocity = now.momentum * velocity - rate_ * gain * gradient;
        position_(axis, i) += velocity;
      }
    }
  }

  affinities attracted_;
  std::size_t count_;
  float rate_;
  ops::matrix position_;
  ops::matrix push_;
  ops::matrix pull_;
  ops::matrix velocity_;
  ops::matrix gain_;
};

}  // namespace

std::vector<point> tsne(ops::const_view points, std::uint64_t seed,
                        const progress_listener& on_progress) {
  std::vector<point> map(points.rows);
  if (points.rows < 2) return map;
  const ops::matrix shape = ops::standardised(points);
  tsne_descent descent(affinities_of(shape), starting_positions(shape, seed));
  double steps = 0;
  const auto after_step = [&] {
    if (on_progress) on_progress(++steps / (gathering.steps + settling.steps));
  };
  descent.run(gathering, after_step);
  descent.run(settling, after_step);
  for (std::size_t i = 0; i < map.size(); ++i) map[i] = descent.at(i);
  return map;
}

}  // namespace amil::report
