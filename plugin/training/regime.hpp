// What differs between the two encoders in a training step: which rows take part, and how the
// topology is scored. The loop in trainer.cpp drives either.
#pragma once

#include <memory>

#include "plugin/model/game.hpp"
#include "plugin/training/state.hpp"
#include "plugin/views/known_vertices.hpp"

namespace amil::training {

using views::job;

class regime {
 public:
  virtual ~regime() = default;

  // Draws an epoch's rows and noise, encodes them, and fixes the targets that carry no gradient.
  virtual void begin(std::uint64_t epoch) = 0;
  // Encodes the same rows with the current weights, and zeroes the gradient at them.
  virtual void encode() = 0;
  virtual nn::game_rows game_rows() = 0;
  // Adds the encoder's losses outside the game, and takes all its gradients back to its weights.
  virtual void finish(const nn::per_term& weights, nn::per_term& losses) = 0;

  // The share of the learning rate at which the encoder may move.
  virtual double pace() const { return 1; }

  virtual views::placement placed() const { return {}; }

  // Embeds every vertex. Nothing else may follow.
  virtual void embed(ops::view out) = 0;
};

// Both estimate the model's preparation and start its networks, if it has none yet.
std::unique_ptr<regime> full_batch_regime(const job& work, state& model);
std::unique_ptr<regime> sampled_regime(const job& work, state& model);

}  // namespace amil::training
