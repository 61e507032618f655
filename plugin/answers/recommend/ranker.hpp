// Scores a candidate by its signals: a fixed rule, plus a correction that a small network learns.
// The correction starts at zero, so a graph with too few edges to learn from gets the rule.
#pragma once

#include <amil/c/recommend.h>

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "plugin/model/perceptron.hpp"

namespace amil::answers::recommender {

struct ranker {
  static constexpr std::array<std::size_t, 4> widths{32, 32, 32, 1};

  // One for each row of signals, on the calling thread alone.
  std::vector<float> logits(ops::const_view signals) const;
  // False for a signal that never varied in its lessons.
  bool reads(std::size_t signal) const;

  amil_recall recall() const;
  void set_recall(const amil_recall& found);

  nn::perceptron network;
  ops::matrix measured;  // The recall, as a tensor.
};

// Calls visit(name, rows, columns, matrix) for all that a model file keeps.
template <class Ranker, class Visit>
void for_each_ranker_tensor(Ranker& saved, Visit visit) {
  for (std::size_t i = 0; i < saved.network.layers.size(); ++i) {
    const std::string name = "ranker." + std::to_string(i);
    auto& layer = saved.network.layers[i];
    visit(name + ".weight", ranker::widths[i], ranker::widths[i + 1], layer.weight.value);
    visit(name + ".bias", 1, ranker::widths[i + 1], layer.bias.value);
  }
  visit("ranker.recall", 1, 4, saved.measured);
}

float rule_of_thumb(const float* signals);

// Turns one list's logits into the chance that each candidate is the vertex's next link. It is a
// softmax with one more outcome, of logit 0: that the link goes to no candidate.
void to_chances(std::span<float> logits);

}  // namespace amil::answers::recommender
