#include "plugin/answers/predict/folds.hpp"

#include <algorithm>
#include <numeric>

namespace amil::answers::labels {
namespace {

constexpr std::size_t enough_held_out = 4096;
// A fold's classifiers are weaker than the last, which makes confidence too low. That matters most
// where labels are few, and there more folds cost little, unless the graph is large.
constexpr std::size_t few_labels = 1000;
constexpr std::size_t least_folds = 3;
constexpr std::size_t usual_folds = 5;
constexpr std::size_t most_folds = 10;

}  // namespace

folded_labels::folded_labels(const label_classes& classes, bool graph_is_large,
                             std::uint64_t seed) {
  const std::size_t known = classes.summary.known;
  const std::size_t usual = graph_is_large       ? least_folds
                            : known < few_labels ? most_folds
                                                 : usual_folds;
  const std::size_t count = std::min(known, std::max(usual, known / enough_held_out));
  auto order =
      ops::random_sample(classes.of_vertex.size(), classes.of_vertex.size(), {seed, "folds"});
  std::erase_if(order, [&](std::uint32_t vertex) { return classes.of_vertex[vertex] == no_class; });
  std::vector<std::size_t> seats(classes.sizes.size());
  std::exclusive_scan(classes.sizes.begin(), classes.sizes.end(), seats.begin(), std::size_t{0});
  std::vector<std::uint32_t> fold_of(known);
  for (std::size_t i = 0; i < known; ++i) fold_of[i] = seats[classes.of_vertex[order[i]]]++ % count;
  folds = ops::grouped(fold_of, count);
  for (std::uint32_t& position : folds.rows) position = order[position];
  while (used < count && folds.starts[used] < enough_held_out) ++used;
}

}  // namespace amil::answers::labels
