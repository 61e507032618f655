#include "plugin/answers/cluster/cluster_count.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "ops/dense/dense.hpp"
#include "ops/dense/rows.hpp"
#include "ops/points/k_means.hpp"
#include "ops/points/points.hpp"

namespace amil::answers {
namespace {

constexpr std::size_t rows_for_trials = 4096;
constexpr std::size_t most_chosen_clusters = 128;
constexpr std::size_t trial_starts = 3;
constexpr std::size_t trial_iterations = 20;
constexpr double parsimony = 0.4;
// In fewer dimensions, a direction keeps too little of a point.
constexpr std::size_t dimensions_for_directions = 16;

// The silhouette alone favours both extremes: one cut in two, and many tiny clusters. This is level
// from three clusters to five, and then falls slowly.
double preference(double count) { return (1 - 1 / count) / std::pow(count, parsimony); }

// Rousseeuw's silhouette (1987), with root mean squares for mean distances, which makes it linear
// in the rows.
double silhouette(ops::const_view points, const ops::clusters& found) {
  const std::size_t count = found.sizes.size() - std::ranges::count(found.sizes, 0);
  if (count < 2) return 0;
  std::vector<float> spreads(count);
  for (std::size_t i = 0; i < points.rows; ++i) {
    spreads[found.of_row[i]] += found.distances[i] / found.sizes[found.of_row[i]];
  }
  const ops::const_view centres = found.centres.row_range(0, count);
  const std::vector<float> centre_lengths = ops::squared_lengths(centres);
  const std::vector<float> lengths = ops::squared_lengths(points);
  ops::matrix products(points.rows, count);
  ops::multiply(points, ops::transposed(centres), products);
  double sum = 0;
  for (std::size_t i = 0; i < points.rows; ++i) {
    const std::size_t own = found.of_row[i];
    const double size = found.sizes[own];
    if (size == 1) continue;
    float nearest = INFINITY;
    for (std::size_t c = 0; c < count; ++c) {
      const float square = lengths[i] - 2 * products(i, c) + centre_lengths[c] + spreads[c];
      nearest = c == own ? nearest : std::min(nearest, square);
    }
    const double within = std::sqrt((found.distances[i] + spreads[own]) * size / (size - 1));
    const double between = std::sqrt(std::max(nearest, 0.0F));
    if (between > 0) sum += (between - within) / std::max(within, between);
  }
  return sum / points.rows;
}

class count_trials {
 public:
  count_trials(const subject& about, ops::const_view sample) : about_(about), sample_(sample) {}

  // Returns the best count so far.
  std::size_t run(std::vector<std::size_t> counts) {
    std::erase_if(counts, [&](std::size_t count) { return merits_.contains(count); });
    for (const std::size_t count : counts) merits_[count] = 0;
    stage trying(about_, "Choosing the number of clusters", counts.size());
    ops::parallel_for(counts.size(), [&](std::size_t i) {
      const ops::clusters found = ops::k_means(sample_, {.clusters = counts[i],
                                                         .seed = about_.seed(),
                                                         .starts = trial_starts,
                                                         .iterations = trial_iterations});
      merits_.at(counts[i]) = silhouette(sample_, found) * preference(counts[i]);
      trying.advance();
    });
    return std::ranges::max_element(merits_, {}, [](auto entry) { return entry.second; })->first;
  }

 private:
  const subject& about_;
  ops::const_view sample_;
  std::map<std::size_t, double> merits_;
};

// First a ladder of counts, and then ever closer around the best.
std::size_t best_count(const subject& about, ops::const_view sample, std::size_t most) {
  const auto rung = [](std::size_t count) { return std::max<std::size_t>(count / 4, 1); };
  std::vector<std::size_t> ladder;
  for (std::size_t count = 1; count <= most; count += rung(count)) ladder.push_back(count);
  count_trials trials(about, sample);
  std::size_t best = trials.run(ladder);
  for (std::size_t step = rung(best); step > 1;) {
    step = ops::ceil_div(step, 2);
    best = trials.run({best - step, std::min(best + step, most)});
  }
  return best;
}

}  // namespace

// By distance, the cut around one far group outscores the groups among the rest. By direction,
// groups on one line from the mean merge. Both err towards too few.
std::size_t cluster_count(const subject& about, ops::const_view points) {
  const auto most = std::min<std::size_t>(most_chosen_clusters, std::sqrt(2 * points.rows));
  ops::matrix sample = ops::gathered(
      points, ops::random_sample(points.rows, rows_for_trials, {about.seed(), "trials"}));
  const std::size_t by_distance = best_count(about, sample, most);
  if (points.columns < dimensions_for_directions) return by_distance;
  ops::normalise_rows(sample);
  return std::max(by_distance, best_count(about, sample, most));
}

}  // namespace amil::answers
