// What a model estimates from its training graph before training, and never changes after.
#pragma once

#include <algorithm>
#include <cstddef>

#include "ops/dense/principal_axes.hpp"
#include "ops/dense/row_store.hpp"
#include "plugin/training/options.hpp"
#include "plugin/views/recipe.hpp"

namespace amil::views {

struct view_sizes {
  view_sizes(const recipe& how, std::size_t dimensions, std::size_t columns) {
    const auto at_least = [&](std::size_t width) { return std::max(width, dimensions); };
    constexpr std::size_t narrow_table = 32;
    weighted = columns > 0 && columns < narrow_table ? columns + 1 : columns;
    components = std::min(at_least(how.components), weighted);
    neighbourhood = std::min(at_least(how.neighbourhood), components);
    structure = how.structure > 0 ? at_least(how.structure) : 0;
    kept = std::min(neighbourhood, structure);
    inputs = std::clamp(components + structure, dimensions, at_least(how.inputs));
    residual = static_cast<std::size_t>(how.residual_share * static_cast<double>(dimensions));
    leading = dimensions - residual;
  }

  std::size_t views() const { return components + structure + 2 * kept; }

  // Half width halves the memory and the time of a hop, but gains nothing for what fits in cache.
  ops::precision precision_for(std::size_t vertices) const {
    const bool large = vertices * std::max(components, structure) > std::size_t{1} << 22;
    return large ? ops::precision::half : ops::precision::full;
  }

  // A narrow table gains a constant column, or scaling its rows to unit length would lose their
  // size.
  std::size_t weighted;
  std::size_t components;
  std::size_t neighbourhood;
  std::size_t structure;
  std::size_t kept;      // Of the components, and of the neighbourhood, for the residual axes.
  std::size_t inputs;    // Of the encoder.
  std::size_t leading;   // The embedding's first dimensions, which the encoder writes.
  std::size_t residual;  // Its last, which training leaves alone.
};

// A value becomes y = (clamp(value, low, high) − centre) · factor. Where the column has a
// `logarithm_weight`, that times log₂(1 + y), less the offset, takes the place of y.
struct column_scales {
  ops::matrix lows, highs, centres, factors, logarithm_weights, offsets;
};

// Each is from 0 to 1.
struct judgement {
  float attribute_reliability = 1;
  float structure_reliability = 0;
  float agreement = 1;  // How much neighbours know of a vertex's attributes, against its own.
  float structure_share = 0;

  // How far the edges are relied on, through either view.
  float trust() const { return agreement + structure_share * (1 - agreement); }
  // Of a vertex's own row, beside its neighbourhood's `agreement`.
  float own_weight(double at_full_reliability) const {
    return static_cast<float>(at_full_reliability) * attribute_reliability * (1 - agreement / 2);
  }
  float reliability() const {
    return attribute_reliability + structure_share * (1 - attribute_reliability);
  }
};

struct preparation {
  ops::precision hop_precision(const ops::row_store& x) const {
    return recipe.packed_hops ? ops::precision::byte : x.precision();
  }

  views::recipe recipe;
  std::uint64_t tables = 0;       // Of attributes: one for each type of vertex that has its own.
  std::uint64_t fingerprint = 0;  // Of the graph and attributes that it was estimated from.

  float unit_weight = 1;  // What a self loop weighs: the typical edge.
  column_scales columns;

  // The convolutional encoder's.
  ops::matrix column_spans;

  // The spectral encoder's.
  float zero_rows_are_missing = 0;
  views::judgement judged;
  ops::affine_map components;  // From weighted attributes.
  ops::matrix table_means;     // Of the components, where there are several tables.
  ops::affine_map structure;   // From the blend, for a vertex whose place is unknown.
  ops::affine_map inputs;      // From the blend and the structure.
  ops::affine_map residual;    // From the structure, components, neighbourhood and leading inputs.
};

// Calls visit(name, number).
template <class Preparation, class Visit>
void for_each_number(Preparation& p, Visit visit) {
  visit("graph.unit_weight", p.unit_weight);
  visit("columns.zero_rows_are_missing", p.zero_rows_are_missing);
  visit("components.reliability", p.judged.attribute_reliability);
  visit("structure.reliability", p.judged.structure_reliability);
  visit("graph.trust", p.judged.agreement);
  visit("structure.share", p.judged.structure_share);
}

// Calls visit(name, rows, columns, matrix).
template <class Preparation, class Visit>
void for_each_tensor(Preparation& p, const training::settings& options, std::size_t columns,
                     Visit visit) {
  visit("columns.factors", 1, columns, p.columns.factors);
  if (options.encoder == training::encoder_kind::convolution) {
    visit("columns.spans", 1, columns, p.column_spans);
    return;
  }
  visit("columns.lows", 1, columns, p.columns.lows);
  visit("columns.highs", 1, columns, p.columns.highs);
  visit("columns.centres", 1, columns, p.columns.centres);
  visit("columns.rarities", 1, columns, p.columns.logarithm_weights);
  visit("columns.offsets", 1, columns, p.columns.offsets);

  const view_sizes n(p.recipe, options.dimensions, columns);
  const auto map = [&](const std::string& name, std::size_t from, std::size_t to, auto& affine) {
    visit(name + ".weights", from, to, affine.weights);
    visit(name + ".bias", 1, to, affine.bias);
  };
  map("components", n.weighted, n.components, p.components);
  visit("components.table_means", p.tables > 1 ? p.tables : 0, n.components, p.table_means);
  map("structure", n.components, n.components > 0 ? n.structure : 0, p.structure);
  map("inputs", n.components + n.structure, n.inputs, p.inputs);
  map("residual", n.structure + 2 * n.kept + n.leading, n.residual, p.residual);
}

// Gives each tensor its shape, and zeros.
inline void allocate(preparation& blank, const training::settings& options, std::size_t columns) {
  for_each_tensor(blank, options, columns,
                  [](const std::string&, std::size_t rows, std::size_t width, ops::matrix& values) {
                    values = ops::matrix::zeros(rows, width);
                  });
}

}  // namespace amil::views
