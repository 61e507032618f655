// The one training loop, for both presets and any number of ranks.
#pragma once

#include "plugin/training/regime.hpp"

namespace amil::training {

class trainer {
 public:
  // Prepares the input. A model without networks is started from this data.
  trainer(const job& work, state& model);

  // One Adam step for the discriminators, then one for the encoder and the generator against the
  // updated discriminators. Returns the weighted losses.
  nn::per_term train_epoch();

  const nn::per_term& weights() const { return weights_; }

  views::placement placed() const { return regime_->placed(); }

  // Embeds every vertex. Nothing else may follow.
  void embed(ops::view out);

 private:
  void descend(bool discriminators);
  ops::adam optimiser_of(nn::part owner) const;

  const job& job_;
  state& model_;
  std::unique_ptr<regime> regime_;
  nn::per_term weights_;
  std::optional<nn::game> game_;
};

}  // namespace amil::training
