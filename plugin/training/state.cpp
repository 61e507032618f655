#include "plugin/training/state.hpp"

#include <algorithm>
#include <cmath>

#include "ops/runtime/random.hpp"

namespace amil::training {

amil_model_summary summary_of(const state& model) {
  const settings options = model.options.resolve();
  const views::judgement& judged = model.preparation->judged;
  const double own = judged.own_weight(model.preparation->recipe.own_attributes);
  const bool spectral = options.encoder == encoder_kind::spectral;
  const double neighbours =
      spectral ? judged.agreement / std::max(own + judged.agreement, 1e-9) : 1;
  const double structure = model.columns > 0 ? judged.structure_share : 1;
  return {.size = sizeof(amil_model_summary),
          .columns = model.given_columns,
          .dimensions = options.dimensions,
          .epochs = model.epochs,
          .trust = options.trust.value_or(judged.trust()),
          .attribute_share = (1 - structure) * (1 - neighbours),
          .neighbourhood_share = (1 - structure) * neighbours,
          .structure_share = structure,
          .attribute_reliability = spectral && model.columns > 0 ? judged.attribute_reliability : 0,
          .structure_reliability = judged.structure_reliability};
}

nn::network_sizes network_sizes_for(const settings& options, const views::recipe& how,
                                    std::size_t columns) {
  if (options.encoder != encoder_kind::spectral)
    return {columns, options.dimensions, options.width};
  const views::view_sizes sizes(how, options.dimensions, columns);
  return {sizes.inputs, sizes.leading, options.width};
}

nn::networks random_networks(const settings& options, const views::recipe& how,
                             std::size_t columns) {
  nn::networks nets;
  nets.sizes = network_sizes_for(options, how, columns);
  for_each_parameter(nets, [&](const nn::parameter_info& info, ops::parameter& p) {
    p = ops::parameter(info.rows, info.columns);
    const auto inputs = static_cast<float>(std::max<std::size_t>(info.layer_inputs, 1));
    const float limit = info.owner == nn::part::encoder
                            ? std::sqrt(6 / (inputs + static_cast<float>(info.columns)))
                            : 1 / std::sqrt(inputs);
    ops::random_stream(options.seed, info.name).fill_uniform(p.value, limit);
  });
  return nets;
}

}  // namespace amil::training
