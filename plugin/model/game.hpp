// The adversarial game of §3.5, over batches of rows. The discriminators learn to tell real pairs
// (x, E(x)) from fake pairs (G(z′), z′); then the encoder and the generator learn to fool them.
#pragma once

#include <functional>
#include <vector>

#include "plugin/model/losses.hpp"
#include "plugin/model/networks.hpp"

namespace amil::nn {

// This rank's rows.
struct game_rows {
  ops::any_rows real;
  ops::const_view z;
  ops::const_view latent;
  ops::view z_gradient;
  attribute_space space;
  std::size_t total;  // On all ranks.
};

class game {
 public:
  // `poll` runs before each batch, and may throw.
  game(networks& nets, const per_term& weights, float label_smoothing, std::function<void()> poll)
      : nets_(nets), weights_(weights), label_smoothing_(label_smoothing), poll_(std::move(poll)) {}

  // Both add this rank's share of the gradients and of the losses.
  void discriminators_turn(const game_rows& rows, per_term& losses);
  // On the same rows, and with the generator unchanged since the discriminators' turn.
  void players_turn(const game_rows& rows, per_term& losses);

  // The most that the game holds for this many rows.
  static std::size_t floats_needed(const network_sizes& sizes, std::size_t rows);

 private:
  template <class Turn>
  void for_each_batch(const game_rows& rows, bool first_turn, Turn turn);
  float weight(term which, const game_rows& rows) const;

  networks& nets_;
  per_term weights_;
  float label_smoothing_;
  std::function<void()> poll_;
  std::vector<generator::fakes> fakes_;
  discriminator::pass attribute_pass_;
  discriminator::pass mutual_information_pass_;
  perceptron::activations generator_gradient_;
};

}  // namespace amil::nn
