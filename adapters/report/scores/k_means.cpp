#include "adapters/report/scores/k_means.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "adapters/report/points.hpp"
#include "adapters/report/scores/numpy_random.hpp"
#include "ops/dense/dense.hpp"
#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::report {
namespace {

constexpr std::size_t starts = 10;
constexpr std::size_t most_iterations = 300;
constexpr std::size_t most_refinements = 20;
constexpr std::size_t rows_to_compete_on = 32768;
constexpr std::size_t rows_per_cluster = 16;
constexpr float far_away = std::numeric_limits<float>::max();

struct cloud {
  explicit cloud(ops::const_view given) : points(given), lengths(squared_lengths(given)) {}

  ops::const_view points;
  std::vector<float> lengths;
};

std::size_t trials_per_centre(std::size_t clusters) { return 2 + std::log(clusters); }

// Each new centre is the best of a few rows, drawn by their squared distance from the earlier ones.
ops::matrix first_centres(const cloud& data, std::size_t clusters, numpy_random& random) {
  const std::size_t rows = data.points.rows;
  const std::size_t trials = trials_per_centre(clusters);
  std::vector<float> distance(rows, far_away);
  std::vector<double> running(rows);
  std::vector<std::uint32_t> chosen;
  ops::matrix offers;
  while (chosen.size() < clusters) {
    std::inclusive_scan(distance.begin(), distance.end(), running.begin(), std::plus<>(), 0.0);
    std::vector<std::uint32_t> candidates(chosen.empty() ? 1 : trials);
    for (std::uint32_t& row : candidates) {
      row = std::ranges::lower_bound(running, running.back() * random.uniform()) - running.begin();
    }
    offers.reshape(candidates.size(), rows);
    ops::multiply(ops::gathered(data.points, candidates), ops::transposed(data.points), offers);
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
  return ops::gathered(data.points, chosen);
}

class lloyd {
 public:
  lloyd(const cloud& data, ops::matrix centres)
      : data_(data),
        centres_(std::move(centres)),
        nearest_(data.points.rows),
        distance_(data.points.rows),
        counted_in_(data.points.rows, no_group),
        sums_(centres_.rows() * centres_.columns()),
        sizes_(centres_.rows()) {}

  // Returns the sum of squared distances to the centres.
  double run(std::size_t iterations) {
    // scikit-learn's tolerance, for points of variance 1.
    const double tolerance = 1e-4 / centres_.columns();
    assign();
    for (double shift = far_away; iterations > 0 && shift > tolerance; --iterations) {
      recount();
      shift = move_centres();
      assign();
    }
    return std::reduce(distance_.begin(), distance_.end(), 0.0);
  }

  const ops::matrix& centres() const { return centres_; }
  const groups& clusters() const { return nearest_; }

 private:
  static constexpr std::size_t widest_tile = 512;

  void assign() {
    const std::vector<float> lengths = squared_lengths(centres_);
    const std::size_t width = std::clamp<std::size_t>(65536 / centres_.rows(), 32, widest_tile);
    ops::parallel_blocks(nearest_.size(), width, [&](std::size_t first, std::size_t count) {
      assign_tile(first, count, lengths);
    });
  }

  // A row of products for each centre, so that the search vectorises across the points.
  void assign_tile(std::size_t first, std::size_t count, const std::vector<float>& lengths) {
    ops::matrix products(centres_.rows(), count);
    ops::multiply_tile(centres_, ops::transposed(data_.points.row_range(first, count)), products);
    std::array<float, widest_tile> least{};
    std::array<std::int32_t, widest_tile> owner{};
    least.fill(far_away);
    for (std::int32_t centre = 0; centre < std::ssize(lengths); ++centre) {
      const float* product = products.row(centre);
      for (std::size_t i = 0; i < count; ++i) {
        const float distance = lengths[centre] - 2 * product[i];
        owner[i] += static_cast<std::int32_t>(distance < least[i]) * (centre - owner[i]);
        least[i] = std::min(least[i], distance);
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      nearest_[first + i] = owner[i];
      distance_[first + i] = least[i] + data_.lengths[first + i];
    }
  }

  // After the first iterations few points change sides, and only those are read.
  void recount() {
    for (std::size_t i = 0; i < nearest_.size(); ++i) {
      if (counted_in_[i] == nearest_[i]) continue;
      if (counted_in_[i] != no_group) tally(i, counted_in_[i], -1);
      tally(i, nearest_[i], 1);
      counted_in_[i] = nearest_[i];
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
    const auto farthest = std::ranges::max_element(distance_);
    *farthest = 0;
    return data_.points.row(farthest - distance_.begin());
  }

  const cloud& data_;
  ops::matrix centres_;
  groups nearest_;
  std::vector<float> distance_;
  groups counted_in_;
  std::vector<double> sums_;
  std::vector<double> sizes_;
};

ops::matrix best_of_starts(const cloud& data, std::size_t clusters, std::uint64_t seed) {
  std::array<ops::matrix, starts> centres;
  std::array<double, starts> costs{};
  ops::parallel_for(starts, [&](std::size_t start) {
    numpy_random random(seed);
    random.skip_uniforms(start * (1 + (clusters - 1) * trials_per_centre(clusters)));
    lloyd search(data, first_centres(data, clusters, random));
    costs[start] = search.run(most_iterations);
    centres[start] = search.centres();
  });
  return centres[std::ranges::min_element(costs) - costs.begin()];
}

groups numbered_by_size(groups members) {
  const std::vector<std::size_t> order = largest_first(group_sizes(members));
  groups number(order.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) number[order[rank]] = rank;
  for (std::int32_t& cluster : members) cluster = number[cluster];
  return members;
}

}  // namespace

groups k_means(ops::const_view points, std::size_t clusters, std::uint64_t seed) {
  if (clusters == 0 || clusters > points.rows) {
    throw std::invalid_argument(
        fmt::format("cannot make {} clusters of {} vertices. Ask for at least one, and for no more "
                    "than there are vertices.",
                    clusters, points.rows));
  }
  const ops::matrix all = standardised(points);
  const std::size_t enough = std::max(rows_to_compete_on, rows_per_cluster * clusters);
  auto rows = random_sample(all.rows(), enough, {seed, "k-means rows"});
  std::ranges::sort(rows);
  const ops::matrix sample = ops::gathered(all, rows);
  const cloud whole(all);
  lloyd search(whole, best_of_starts(cloud(sample), clusters, seed));
  search.run(sample.rows() < all.rows() ? most_refinements : 0);
  return numbered_by_size(search.clusters());
}

}  // namespace amil::report
