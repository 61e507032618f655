#include "ops/points/k_means.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "ops/dense/dense.hpp"
#include "ops/dense/rows.hpp"
#include "ops/points/points.hpp"
#include "ops/runtime/numpy_random.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/simd/kernels.hpp"

namespace amil::ops {
namespace {

// Budgets in distances from a row to a centre: of all starts' first iteration, and of one search.
// With many clusters the starts end alike, and the late iterations move next to nothing.
constexpr std::size_t distances_for_starts = 40'000'000;
constexpr std::size_t distances_for_iterations = 4'000'000'000;
constexpr std::size_t least_iterations = 4;
// Greedy seeding reads all rows once for each centre.
constexpr std::size_t most_greedy_centres = 256;
constexpr float far_away = std::numeric_limits<float>::max();

struct cloud {
  explicit cloud(const_view given) : points(given), lengths(squared_lengths(given)) {}

  const_view points;
  std::vector<float> lengths;
};

struct assignment {
  std::vector<std::uint32_t> centre;
  std::vector<float> distance;
};

// A row of products for each centre, so that the search vectorises across the points.
void assign(const cloud& data, const_view centres, assignment& to) {
  constexpr std::size_t tile = 256;
  const std::vector<float> lengths = squared_lengths(centres);
  to.centre.resize(data.points.rows);
  to.distance.assign(data.points.rows, far_away);
  parallel_blocks(data.points.rows, 2 * tile, [&](std::size_t first, std::size_t count) {
    matrix products;
    for (std::size_t start = 0; start < centres.rows; start += tile) {
      products.reshape(std::min(tile, centres.rows - start), count);
      multiply_tile(centres.row_range(start, products.rows()),
                    transposed(data.points.row_range(first, count)), products);
      simd().keep_nearest(products, &lengths[start], start, &to.distance[first], &to.centre[first]);
    }
    for (std::size_t i = first; i < first + count; ++i) {
      to.distance[i] = std::max(to.distance[i] + data.lengths[i], 0.0F);
    }
  });
}

std::size_t trials_per_centre(std::size_t clusters) { return 2 + std::log(clusters); }

// Each new centre is the best of a few rows, drawn by their squared distance from the earlier ones.
matrix greedy_centres(const cloud& data, std::size_t clusters, numpy_random& random) {
  const std::size_t rows = data.points.rows;
  const std::size_t trials = trials_per_centre(clusters);
  std::vector<float> distance(rows, far_away);
  std::vector<double> running(rows);
  std::vector<std::uint32_t> chosen;
  matrix offers;
  while (chosen.size() < clusters) {
    std::inclusive_scan(distance.begin(), distance.end(), running.begin(), std::plus<>(), 0.0);
    std::vector<std::uint32_t> candidates(chosen.empty() ? 1 : trials);
    for (std::uint32_t& row : candidates) {
      row = std::ranges::lower_bound(running, running.back() * random.uniform()) - running.begin();
    }
    offers.reshape(candidates.size(), rows);
    multiply(gathered(data.points, candidates), transposed(data.points), offers);
    std::vector<double> costs;
    for (std::size_t trial = 0; trial < candidates.size(); ++trial) {
      float* offer = offers.row(trial);
      const float own = data.lengths[candidates[trial]];
      for (std::size_t i = 0; i < rows; ++i) {
        offer[i] = std::min(std::max(own + data.lengths[i] - 2 * offer[i], 0.0F), distance[i]);
      }
      costs.push_back(std::reduce(offer, offer + rows, 0.0));
    }
    const std::size_t best = std::ranges::min_element(costs) - costs.begin();
    std::copy_n(offers.row(best), rows, distance.begin());
    chosen.push_back(candidates[best]);
  }
  return gathered(data.points, chosen);
}

// The same draws in rounds that each add a quarter more centres, as in k-means|| (Bahmani, 2012).
matrix centres_in_rounds(const cloud& data, std::size_t clusters, numpy_random& random) {
  std::vector<float> distance(data.points.rows, far_away);
  std::vector<double> running(distance.size());
  std::vector<std::uint32_t> chosen;
  assignment latest;
  while (chosen.size() < clusters) {
    std::inclusive_scan(distance.begin(), distance.end(), running.begin(), std::plus<>(), 0.0);
    std::vector<std::uint32_t> round(std::min(chosen.size() / 4 + 1, clusters - chosen.size()));
    for (std::uint32_t& row : round) {
      row = std::ranges::lower_bound(running, running.back() * random.uniform()) - running.begin();
    }
    std::ranges::sort(round);
    if (running.back() > 0) round.erase(std::unique(round.begin(), round.end()), round.end());
    assign(data, gathered(data.points, round), latest);
    std::ranges::transform(distance, latest.distance, distance.begin(), std::ranges::min);
    for (const std::uint32_t row : round) distance[row] = 0;
    chosen.insert(chosen.end(), round.begin(), round.end());
  }
  return gathered(data.points, chosen);
}

class lloyd {
 public:
  lloyd(const cloud& data, matrix centres)
      : data_(data),
        centres_(std::move(centres)),
        counted_in_(data.points.rows, uncounted),
        sums_(centres_.rows() * centres_.columns()),
        sizes_(centres_.rows()) {}

  // Makes up `share` of the plan's work. Returns the sum of squared distances to the centres.
  double run(std::size_t iterations, const k_means_plan& plan, double share) {
    const std::size_t affordable = distances_for_iterations / (data_.points.rows * plan.clusters);
    iterations = std::min(iterations, std::max(affordable, least_iterations));
    const double step = share / (iterations + 1);
    // scikit-learn's tolerance, for points of variance 1.
    const double tolerance = 1e-4 / centres_.columns();
    assign(data_, centres_, found_);
    for (double shift = far_away; iterations > 0 && shift > tolerance; --iterations) {
      plan.advance(step);
      recount();
      shift = move_centres();
      assign(data_, centres_, found_);
    }
    plan.advance(step * (iterations + 1));
    return std::reduce(found_.distance.begin(), found_.distance.end(), 0.0);
  }

  const matrix& centres() const { return centres_; }

  clusters by_falling_size() && {
    std::vector<std::size_t> sizes(centres_.rows());
    for (const std::uint32_t centre : found_.centre) ++sizes[centre];
    std::vector<std::uint32_t> order(sizes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater<>(), [&](std::size_t i) { return sizes[i]; });
    std::vector<std::uint32_t> number(order.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank) number[order[rank]] = rank;
    for (std::uint32_t& centre : found_.centre) centre = number[centre];
    std::ranges::sort(sizes, std::greater<>());
    return {gathered(centres_, order), std::move(sizes), std::move(found_.centre),
            std::move(found_.distance)};
  }

 private:
  static constexpr std::uint32_t uncounted = -1;

  // After the first iterations few points change sides, and only those are read.
  void recount() {
    for (std::size_t i = 0; i < found_.centre.size(); ++i) {
      if (counted_in_[i] == found_.centre[i]) continue;
      if (counted_in_[i] != uncounted) tally(i, counted_in_[i], -1);
      tally(i, found_.centre[i], 1);
      counted_in_[i] = found_.centre[i];
    }
  }

  void tally(std::size_t row, std::size_t cluster, double sign) {
    const std::size_t columns = centres_.columns();
    const float* values = data_.points.row(row);
    for (std::size_t j = 0; j < columns; ++j) sums_[cluster * columns + j] += sign * values[j];
    sizes_[cluster] += sign;
  }

  // Returns the sum of the squared moves. An empty cluster moves to the worst-served point.
  double move_centres() {
    const std::size_t columns = centres_.columns();
    double shift = 0;
    for (std::size_t cluster = 0; cluster < centres_.rows(); ++cluster) {
      const float* refuge = sizes_[cluster] == 0 ? take_farthest_point() : nullptr;
      for (std::size_t j = 0; j < columns; ++j) {
        const float next =
            refuge != nullptr ? refuge[j] : sums_[cluster * columns + j] / sizes_[cluster];
        shift += std::pow(next - std::exchange(centres_(cluster, j), next), 2);
      }
    }
    return shift;
  }

  const float* take_farthest_point() {
    const auto farthest = std::ranges::max_element(found_.distance);
    *farthest = 0;
    return data_.points.row(farthest - found_.distance.begin());
  }

  const cloud& data_;
  matrix centres_;
  assignment found_;
  std::vector<std::uint32_t> counted_in_;
  std::vector<double> sums_;
  std::vector<double> sizes_;
};

matrix best_of_starts(const cloud& data, const k_means_plan& plan, double share) {
  const std::size_t k = plan.clusters;
  const std::size_t starts =
      std::clamp<std::size_t>(distances_for_starts / (data.points.rows * k), 1, plan.starts);
  std::vector<matrix> centres(starts);
  std::vector<double> costs(starts);
  parallel_for(starts, [&](std::size_t start) {
    numpy_random random(plan.seed);
    random.skip_uniforms(start * (1 + (k - 1) * trials_per_centre(k)));
    lloyd search(data, k <= most_greedy_centres ? greedy_centres(data, k, random)
                                                : centres_in_rounds(data, k, random));
    costs[start] = search.run(plan.iterations, plan, share / starts);
    centres[start] = search.centres();
  });
  return centres[std::ranges::min_element(costs) - costs.begin()];
}

}  // namespace

clusters k_means(const_view points, const k_means_plan& plan) {
  const std::size_t enough = std::max(plan.sample, plan.sample_per_cluster * plan.clusters);
  auto rows = random_sample(points.rows, enough, {plan.seed, "k-means rows"});
  std::ranges::sort(rows);
  const matrix sample = gathered(points, rows);
  const bool sampled = sample.rows() < points.rows;
  const double last_share = sampled ? 0.5 : 0.1;
  const cloud whole(points);
  lloyd search(whole, best_of_starts(cloud(sample), plan, 1 - last_share));
  search.run(sampled ? plan.refinements : 0, plan, last_share);
  return std::move(search).by_falling_size();
}

}  // namespace amil::ops
