#include "plugin/answers/recommend/fit_ranker.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ops/dense/dense.hpp"
#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/runtime/random.hpp"

namespace amil::answers::recommender {
namespace {

// A fixed number of passes: the fewer the lessons, the fewer the steps away from the fixed rule.
constexpr std::size_t ranker_epochs = 6;
constexpr std::size_t lessons_per_step = 32;
constexpr double ranker_rate = 0.01;  // It falls to zero.
constexpr std::size_t signal_count = ranker::widths[0];

struct signal_scale {
  std::array<float, signal_count> centre{};
  std::array<float, signal_count> factor{};  // Zero for a signal that never varied.
};

signal_scale scale_of(const std::vector<lesson>& lessons) {
  std::array<double, signal_count> sum{};
  std::array<double, signal_count> squares{};
  double rows = 0;
  for (const lesson& each : lessons) {
    for (std::size_t i = 0; i < each.signals.rows(); ++i, ++rows) {
      for (std::size_t j = 0; j < signal_count; ++j) {
        const double value = each.signals(i, j);
        sum[j] += value;
        squares[j] += value * value;
      }
    }
  }
  // So that a signal which hardly varies here is not magnified on another graph.
  constexpr double least_deviation = 0.1;
  signal_scale scale;
  for (std::size_t j = 0; j < signal_count && rows > 0; ++j) {
    const double mean = sum[j] / rows;
    const double deviation = std::sqrt(std::max(squares[j] / rows - mean * mean, 0.0));
    scale.centre[j] = static_cast<float>(mean);
    scale.factor[j] = deviation > 1e-3 ? 1 / std::max(deviation, least_deviation) : 0;
  }
  return scale;
}

// Afterwards the layer reads the signals as they come.
void fold_scale_into(nn::perceptron::layer& layer, const signal_scale& scale) {
  for (std::size_t j = 0; j < signal_count; ++j) {
    ops::scale(scale.factor[j], layer.weight.value.row_range(j, 1));
    ops::add(-scale.centre[j], layer.weight.value.row_range(j, 1), layer.bias.value);
  }
}

nn::perceptron untrained_network(std::uint64_t seed) {
  nn::perceptron network;
  for (std::size_t i = 0; i < network.layers.size(); ++i) {
    auto& layer = network.layers[i];
    layer = {{ranker::widths[i], ranker::widths[i + 1]}, {1, ranker::widths[i + 1]}};
    if (&layer == &network.layers.back()) break;
    const float limit = std::sqrt(3 / static_cast<float>(ranker::widths[i]));
    ops::random_stream(seed, "ranker", i).fill_uniform(layer.weight.value, limit);
  }
  return network;
}

class ranker_steps {
 public:
  ranker_steps(nn::perceptron& network, const signal_scale& scale)
      : network_(network), scale_(scale) {}

  void take(std::span<const lesson> batch, const ops::adam& optimiser) {
    gather(batch);
    network_.forward({inputs_}, seen_);
    gradient_.output = seen_.output;
    float* logits = gradient_.output.row(0);
    for (const lesson& each : batch) {
      const std::size_t rows = each.shares.size();
      for (std::size_t i = 0; i < rows; ++i) logits[i] += rule_of_thumb(each.signals.row(i));
      to_chances({logits, rows});
      for (const float share : each.shares) *logits++ -= share;
    }
    network_.backward(seen_, gradient_);
    network_.add_parameter_gradients({inputs_}, seen_, gradient_);
    ++taken_;
    for (auto& layer : network_.layers) {
      optimiser.step(layer.weight, taken_);
      optimiser.step(layer.bias, taken_);
    }
  }

 private:
  void gather(std::span<const lesson> batch) {
    std::size_t rows = 0;
    for (const lesson& each : batch) rows += each.shares.size();
    inputs_.reshape(rows, signal_count);
    for (std::size_t top = 0; const lesson& each : batch) {
      ops::standardise(each.signals, scale_.centre.data(), scale_.factor.data(),
                       inputs_.row_range(top, each.shares.size()));
      top += each.shares.size();
    }
  }

  nn::perceptron& network_;
  const signal_scale& scale_;
  ops::matrix inputs_;
  nn::perceptron::activations seen_;
  nn::perceptron::activations gradient_;
  std::uint64_t taken_ = 0;
};

}  // namespace

ranker fit_ranker(const subject& about, std::vector<lesson> lessons) {
  std::erase_if(lessons, [](const lesson& each) { return each.shares.empty(); });
  ranker fitted{untrained_network(about.seed()), {}};
  const signal_scale scale = scale_of(lessons);
  const std::size_t steps = ranker_epochs * ops::ceil_div(lessons.size(), lessons_per_step);
  stage progress(about, "Training the ranker", steps);
  ranker_steps training(fitted.network, scale);
  for (std::size_t epoch = 0, step = 0; epoch < ranker_epochs; ++epoch) {
    const ops::random_stream random(about.seed(), "order of lessons", epoch);
    for (std::size_t i = lessons.size(); i > 1; --i) {
      std::swap(lessons[i - 1], lessons[random.below(i, i)]);
    }
    for (std::size_t first = 0; first < lessons.size(); first += lessons_per_step, ++step) {
      const std::size_t count = std::min(lessons_per_step, lessons.size() - first);
      training.take(std::span(lessons).subspan(first, count),
                    {.rate = ranker_rate * static_cast<double>(steps - step) / steps});
      progress.advance();
    }
  }
  fold_scale_into(fitted.network.layers[0], scale);
  return fitted;
}

}  // namespace amil::answers::recommender
