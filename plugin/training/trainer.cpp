#include "plugin/training/trainer.hpp"

#include <algorithm>
#include <cmath>

#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "plugin/failure.hpp"

namespace amil::training {
namespace {

nn::per_term weights_for(const settings& options) {
  const double game = options.adversarial_weight > 0 ? 1 : 0;
  const double attribute_game = options.attribute_discriminator ? game : 0;
  nn::per_term weights{};
  weights[nn::topology] = options.topology_weight;
  weights[nn::anchor] = options.anchor_weight;
  weights[nn::encoder_pair] = options.adversarial_weight;
  weights[nn::generator_pair] = weights[nn::discriminator_pair] = game;
  weights[nn::generator_attribute] = weights[nn::discriminator_attribute] = attribute_game;
  return weights;
}

}  // namespace

trainer::trainer(const job& work, state& model)
    : job_(work),
      model_(model),
      regime_(work.options.encoder == encoder_kind::spectral ? sampled_regime(work, model)
                                                             : full_batch_regime(work, model)),
      weights_(weights_for(work.options)) {
  if (work.options.adversarial_weight > 0) {
    game_.emplace(model.networks, weights_, static_cast<float>(work.options.label_smoothing),
                  work.poll);
  }
}

nn::per_term trainer::train_epoch() {
  job_.poll();
  ++model_.epochs;
  nn::per_term losses{};
  if (job_.graph.vertices.total() == 0) return losses;

  regime_->begin(model_.epochs);
  if (game_) {
    game_->discriminators_turn(regime_->game_rows(), losses);
    descend(true);
    game_->players_turn(regime_->game_rows(), losses);
  }
  regime_->finish(weights_, losses);
  descend(false);

  job_.graph.ranks().sum(std::span(losses));
  for (std::size_t term = 0; term < losses.size(); ++term) {
    if (std::isfinite(losses[term])) continue;
    throw failure(AMIL_DIVERGED,
                  "Training diverged in epoch {}: the {} loss is not finite. Lower the learning "
                  "rates, or scale the attributes down.",
                  model_.epochs, nn::term_names[term]);
  }
  return losses;
}

ops::adam trainer::optimiser_of(nn::part owner) const {
  const settings& options = job_.options;
  if (owner == nn::part::encoder) return {.rate = options.learning_rate * regime_->pace()};
  if (owner == nn::part::decoder && !model_.preparation->recipe.decoder_at_generator_rate) {
    return {.rate = options.learning_rate};
  }
  if (owner != nn::part::discriminator) return {.rate = options.generator_rate};
  return {.rate = options.discriminator_rate, .beta1 = options.discriminator_momentum};
}

void trainer::descend(bool discriminators) {
  std::vector<ops::parameter*> parameters;
  std::vector<ops::view> gradients;
  std::vector<nn::parameter_info> infos;
  for_each_parameter(model_.networks, [&](const nn::parameter_info& info, ops::parameter& p) {
    if ((info.owner == nn::part::discriminator) != discriminators) return;
    parameters.push_back(&p);
    gradients.push_back(p.gradient);
    infos.push_back(info);
  });
  job_.graph.ranks().sum(gradients);
  ops::parallel_for(parameters.size(), [&](std::size_t i) {
    ops::parameter& p = *parameters[i];
    optimiser_of(infos[i].owner).step(p, model_.epochs);
    // An infinite second moment would freeze a weight without a sign.
    if (ops::all_finite(p.value) && ops::all_finite(p.moment2)) return;
    throw failure(AMIL_DIVERGED,
                  "Training diverged in epoch {}: {} is not finite. Lower the learning rates, or "
                  "scale the attributes down.",
                  model_.epochs, infos[i].name);
  });
}

void trainer::embed(ops::view out) {
  job_.poll();
  game_.reset();
  regime_->embed(out);
  if (job_.graph.ranks().any(!ops::all_finite(out))) {
    throw failure(AMIL_DIVERGED,
                  "The embedding overflowed: training diverged, or the attributes are too large.");
  }
}

}  // namespace amil::training
