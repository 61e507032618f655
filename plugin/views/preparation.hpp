// What a model estimates from its training graph before training, and never changes after.
#pragma once

#include <algorithm>
#include <cstddef>

#include "ops/dense/principal_axes.hpp"
#include "ops/dense/row_store.hpp"
#include "ops/graph/graph.hpp"
#include "plugin/training/options.hpp"

namespace amil::training {

struct spectral_sizes {
  spectral_sizes(const settings& options, std::size_t columns) {
    const std::size_t most_inputs = std::max<std::size_t>(128, options.dimensions);
    weighted = columns > 0 && columns < 32 ? columns + 1 : columns;
    components =
        columns > 0 ? std::min(std::max<std::size_t>(256, most_inputs), weighted) : most_inputs;
    inputs = std::clamp<std::size_t>(components, options.dimensions, most_inputs);
  }

  // Half width halves the memory and the time of a hop, but gains nothing for what fits in cache.
  ops::precision precision_for(std::size_t vertices) const {
    return vertices * components > std::size_t{1} << 22 ? ops::precision::half
                                                        : ops::precision::full;
  }

  // A narrow table gains a constant column, or scaling its rows to unit length would lose their
  // size.
  std::size_t weighted;
  std::size_t components;  // Of a vertex's own view, and of its neighbourhood's.
  std::size_t inputs;      // Of the encoder.
};

// All are matrices, so that one list describes them to the model file.
struct preparation {
  ops::matrix unit_weight;  // The mean edge weight, which is what a self loop weighs.
  ops::matrix trust;
  ops::matrix column_factors;

  // The convolutional encoder's.
  ops::matrix column_spans;

  // The spectral encoder's.
  ops::matrix column_centres;
  ops::matrix column_rarities;  // 0 for a column that is standardised.
  ops::matrix zero_rows_are_missing;
  ops::affine_map components;
  ops::matrix reliability;
  ops::affine_map inputs;
};

// Calls visit(name, rows, columns, matrix).
template <class Preparation, class Visit>
void for_each_tensor(Preparation& p, const settings& options, std::size_t columns, Visit visit) {
  visit("graph.unit_weight", 1, 1, p.unit_weight);
  visit("graph.trust", 1, 1, p.trust);
  visit("columns.factors", 1, columns, p.column_factors);
  if (options.encoder == encoder_kind::convolution) {
    visit("columns.spans", 1, columns, p.column_spans);
    return;
  }
  const spectral_sizes sizes(options, columns);
  visit("columns.centres", 1, columns, p.column_centres);
  visit("columns.rarities", 1, columns, p.column_rarities);
  visit("columns.zero_rows_are_missing", 1, 1, p.zero_rows_are_missing);
  visit("components.weights", sizes.weighted, sizes.components, p.components.weights);
  visit("components.bias", 1, sizes.components, p.components.bias);
  visit("components.reliability", 1, 1, p.reliability);
  visit("inputs.weights", sizes.components, sizes.inputs, p.inputs.weights);
  visit("inputs.bias", 1, sizes.inputs, p.inputs.bias);
}

// Zeros, but for the unit weight and full trust.
inline preparation blank_preparation(const settings& options, std::size_t columns,
                                     const ops::graph& graph) {
  preparation blank;
  for_each_tensor(blank, options, columns,
                  [](const char*, std::size_t rows, std::size_t width, ops::matrix& values) {
                    values = ops::matrix::zeros(rows, width);
                  });
  blank.unit_weight(0, 0) = static_cast<float>(ops::mean_weight(graph));
  blank.trust(0, 0) = 1;
  return blank;
}

}  // namespace amil::training
