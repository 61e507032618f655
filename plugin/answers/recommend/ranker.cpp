#include "plugin/answers/recommend/ranker.hpp"

#include <algorithm>
#include <cmath>

#include "ops/dense/dense.hpp"
#include "plugin/answers/recommend/signals.hpp"

namespace amil::answers::recommender {

static_assert(ranker::widths[0] == signal::count);

// Short paths, likeness and popularity all speak for a link. The constant gives a vertex's best
// candidate a chance of about a tenth.
float rule_of_thumb(const float* signals) {
  return 1.5F * (signals[signal::allocation_share] + signals[signal::allocation3_share]) +
         signals[signal::lookalikes_share] / 2 - 2 * signals[signal::cosine_gap] +
         signals[signal::degree] / 4 - 5;
}

std::vector<float> ranker::logits(ops::const_view signals) const {
  std::vector<float> found(signals.rows);
  const auto apply = [&](std::size_t index, ops::const_view in, ops::view out) {
    const nn::perceptron::layer& layer = network.layers[index];
    ops::multiply_tile(in, layer.weight.value, out,
                       {.bias = layer.bias.value.row(0), .relu = true});
  };
  constexpr std::size_t rows_in_cache = 512;
  ops::matrix first;
  ops::matrix second;
  const nn::perceptron::layer& last = network.layers[2];
  for (std::size_t top = 0; top < signals.rows; top += rows_in_cache) {
    const std::size_t rows = std::min(rows_in_cache, signals.rows - top);
    first.reshape(rows, widths[1]);
    second.reshape(rows, widths[2]);
    apply(0, signals.row_range(top, rows), first);
    apply(1, first, second);
    // As a row, since a product with one column would use one lane of each vector.
    ops::multiply_tile(ops::const_view{last.weight.value.row(0), 1, widths[2]},
                       ops::transposed(second), {&found[top], 1, rows});
  }
  for (std::size_t i = 0; i < signals.rows; ++i) {
    found[i] += last.bias.value(0, 0) + rule_of_thumb(signals.row(i));
  }
  return found;
}

bool ranker::reads(std::size_t signal) const {
  const float* weights = network.layers[0].weight.value.row(signal);
  return std::any_of(weights, weights + widths[1], [](float weight) { return weight != 0; });
}

amil_recall ranker::recall() const {
  const auto count = [](float value) {
    return static_cast<std::uint64_t>(std::clamp(value, 0.0F, 1e9F));
  };
  return {sizeof(amil_recall), count(measured(0, 0)), count(measured(0, 1)),
          measured(0, 2),      measured(0, 3),        0};
}

void ranker::set_recall(const amil_recall& found) {
  const std::array values{static_cast<float>(found.top), static_cast<float>(found.vertices),
                          static_cast<float>(found.ranker), static_cast<float>(found.popularity)};
  measured = ops::matrix(ops::const_view{values.data(), 1, values.size()});
}

void to_chances(std::span<float> logits) {
  float largest = 0;
  for (const float logit : logits) largest = std::max(largest, logit);
  float total = std::exp(-largest);
  for (float& logit : logits) total += logit = std::exp(logit - largest);
  for (float& share : logits) share /= total;
}

}  // namespace amil::answers::recommender
