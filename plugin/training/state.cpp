#include "plugin/training/state.hpp"

#include <algorithm>
#include <cmath>

#include "ops/runtime/random.hpp"

namespace amil::training {

nn::network_sizes network_sizes_for(const settings& options, std::size_t columns) {
  const bool spectral = options.encoder == encoder_kind::spectral;
  return {spectral ? spectral_sizes(options, columns).inputs : columns, options.dimensions,
          options.width};
}

nn::networks random_networks(const settings& options, std::size_t columns) {
  nn::networks nets;
  nets.sizes = network_sizes_for(options, columns);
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
