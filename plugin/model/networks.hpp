// Everything that AMIL trains (Figure 1), and the one list of its parameters.
#pragma once

#include <array>
#include <string>

#include "plugin/model/decoder.hpp"
#include "plugin/model/discriminator.hpp"
#include "plugin/model/encoder.hpp"
#include "plugin/model/generator.hpp"

namespace amil::nn {

struct network_sizes {
  std::size_t attributes = 0;  // What the encoder reads and the generator writes.
  std::size_t dimensions = 0;
  std::size_t width = 0;  // Of the hidden layers of the generator and the discriminators.

  std::size_t hidden() const { return 2 * dimensions; }
};

struct networks {
  network_sizes sizes;
  nn::encoder encoder;
  sampled_decoder decoder;
  nn::generator generator;
  discriminator attribute_discriminator;
  discriminator mutual_information_discriminator;
};

enum class part { encoder, decoder, generator, discriminator };

struct parameter_info {
  std::string name;
  part owner;
  std::size_t rows;
  std::size_t columns;
  std::size_t layer_inputs;
};

// Calls visit(info, parameter). Allocation, the optimiser, the file and the memory estimate all
// follow this list, which needs only `sizes` to be filled in.
template <class Networks, class Visit>
void for_each_parameter(Networks& nets, Visit visit) {
  const network_sizes& n = nets.sizes;
  visit(parameter_info{"encoder.w0", part::encoder, n.attributes, n.hidden(), n.attributes},
        nets.encoder.w0);
  visit(parameter_info{"encoder.w1", part::encoder, n.hidden(), n.dimensions, n.hidden()},
        nets.encoder.w1);
  visit(parameter_info{"decoder.bias", part::decoder, 1, 1, 1}, nets.decoder.bias);

  const auto layers = [&](const std::string& name, part owner, auto& network, std::size_t inputs,
                          std::size_t outputs) {
    const std::array widths{inputs, n.width, n.width, outputs};
    for (std::size_t i = 0; i < network.layers.size(); ++i) {
      const std::string layer = name + '.' + std::to_string(i);
      visit(parameter_info{layer + ".weight", owner, widths[i], widths[i + 1], widths[i]},
            network.layers[i].weight);
      visit(parameter_info{layer + ".bias", owner, 1, widths[i + 1], widths[i]},
            network.layers[i].bias);
    }
  };
  layers("generator", part::generator, nets.generator.network, n.dimensions, n.attributes);
  layers("attribute_discriminator", part::discriminator, nets.attribute_discriminator.network,
         n.attributes, 1);
  layers("pair_discriminator", part::discriminator, nets.mutual_information_discriminator.network,
         n.attributes + n.dimensions, 1);
}

}  // namespace amil::nn
