#include "plugin/views/axes.hpp"

#include <algorithm>
#include <cmath>

#include "ops/dense/rows.hpp"

namespace amil::views {
namespace {

using ops::affine_map;
using ops::principal_components;

// Raises the axes' variances to a power, and makes them add up to `total`.
affine_map sharpened(principal_components axes, double power, double total) {
  const double top = std::max(axes.variances[0], 1e-30);
  double sum = 0;
  for (const double variance : axes.variances)
    sum += variance > 0 ? std::pow(variance / top, power) : 0;
  std::vector<float> gains;
  for (const double variance : axes.variances) {
    const double wanted = variance > 0 ? total * std::pow(variance / top, power) / sum : 0;
    gains.push_back(static_cast<float>(variance > 0 ? std::sqrt(wanted / variance) : 0));
  }
  axes.projection.scale(gains.data());
  return std::move(axes.projection);
}

// A sparse graph has many signals of nearly one strength, and clusters need a few to stand out. In
// a dense graph they already do.
double power_for_rank(const std::vector<double>& variances, double rank) {
  constexpr double step = 0.05;
  double power = 1;
  for (; power < fitting::sharpest_power && variances[0] > 0; power += step) {
    double sum = 0;
    double squares = 0;
    for (const double variance : variances) {
      const double share = std::pow(variance / variances[0], power);
      sum += share;
      squares += share * share;
    }
    if (sum * sum <= rank * squares) break;
  }
  return power;
}

affine_map identity_times(std::size_t size, double variance) {
  affine_map map{ops::matrix::zeros(size, size), ops::matrix::zeros(1, size)};
  for (std::size_t j = 0; j < size; ++j)
    map.weights(j, j) = static_cast<float>(std::sqrt(variance));
  return map;
}

class axes_fitter {
 public:
  axes_fitter(const job& work, view_block& sample, const judgement& judged)
      : job_(work),
        sample_(sample),
        n_(sample.sizes()),
        judged_(judged),
        structure_(axes_of(sample.structure(), n_.structure)),
        attributes_(axes_of(sample.blend(), std::min(n_.components, n_.inputs))) {}

  affine_map structure_from_attributes() const {
    return attributes_.projection.then(
        regression(attributes_.projection(sample_.blend()), sample_.structure()));
  }

  affine_map inputs() const {
    affine_map views =
        sharpened(structure_, power_for_rank(structure_.variances, fitting::structure_rank),
                  judged_.structure_share);
    if (n_.components > 0) {
      views = sharpened(attributes_, 1 + fitting::damping_power * (1 - judged_.agreement),
                        1 - judged_.structure_share)
                  .beside(views);
    }
    principal_components joint = axes_of(views(sample_.input_sources()), n_.inputs);
    std::vector<float> gains;
    for (const double variance : joint.variances) {
      const auto deviation = static_cast<float>(std::sqrt(variance));
      gains.push_back(deviation > 0 ? std::max(1.0F, fitting::shortest_axis / deviation) : 0);
    }
    joint.projection.scale(gains.data());
    return views.then(joint.projection);
  }

  // Once the sample has its inputs.
  affine_map residual() const {
    // Each view claims these axes by its reliability. A stated trust caps the edges' claims.
    const double edges = n_.components > 0 ? job_.options.trust.value_or(1) : 1;
    const double r = judged_.attribute_reliability;
    const double s = fitting::structure_claim * judged_.structure_reliability;
    const affine_map views =
        sharpened(structure_, 0, edges * (s + fitting::least_claim))
            .beside(identity_times(n_.kept, r + fitting::least_claim))
            .beside(identity_times(n_.kept, edges * fitting::neighbourhood_claim * r));
    const std::size_t width = views.weights.rows();
    const ops::const_view sources = sample_.residual_sources();
    affine_map explained =
        regression(sources.column_range(width, n_.leading), views(sources.column_range(0, width)));
    explained.scale(std::vector<float>(width, -1).data());
    const affine_map left_out = views.plus(explained);

    principal_components axes = axes_of(left_out(sources), n_.residual);
    std::vector<float> gains;
    for (const double variance : axes.variances) {
      constexpr double rounding = 1e-7;
      gains.push_back(variance > rounding
                          ? fitting::shortest_axis / static_cast<float>(std::sqrt(variance))
                          : 0);
    }
    axes.projection.scale(gains.data());
    return left_out.then(axes.projection);
  }

 private:
  principal_components axes_of(ops::const_view x, std::size_t count) const {
    if (count == 0) return {};
    return ops::principal_axes(x, count, job_.graph.ranks(), {job_.options.seed, "inputs"});
  }

  affine_map regression(ops::const_view x, ops::const_view y) const {
    return ops::regression(x, y, job_.graph.ranks());
  }

  const job& job_;
  view_block& sample_;
  const view_sizes& n_;
  const judgement& judged_;
  principal_components structure_;
  principal_components attributes_;
};

// A vertex that the edges do not place goes where its attributes suggest.
void predict_missing_structure(const affine_map& from_attributes, view_block& block) {
  if (from_attributes.weights.empty()) return;
  const ops::view structure = block.structure();
  ops::matrix predicted;
  for (std::size_t i = 0; i < structure.rows; ++i) {
    if (!ops::any_rows(structure).is_zero_row(i) || ops::any_rows(block.blend()).is_zero_row(i))
      continue;
    if (predicted.empty()) predicted = from_attributes(block.blend());
    std::copy_n(predicted.row(i), structure.columns, structure.row(i));
  }
}

}  // namespace

void blend_views(double weight, const judgement& judged, ops::view own,
                 ops::const_view neighbourhood) {
  for (std::size_t i = 0; i < own.rows; ++i) {
    if (ops::any_rows(own).is_zero_row(i)) {
      std::copy_n(neighbourhood.row(i), neighbourhood.columns, own.row(i));
    }
  }
  ops::scale(judged.own_weight(weight), own);
  ops::add(judged.agreement, neighbourhood, own.column_range(0, neighbourhood.columns));
  ops::normalise_rows(own);
}

void fit_axes(const job& work, view_block& sample, preparation& prepared) {
  const axes_fitter fitter(work, sample, prepared.judged);
  if (sample.sizes().components > 0) prepared.structure = fitter.structure_from_attributes();
  predict_missing_structure(prepared.structure, sample);
  prepared.inputs = fitter.inputs();
  prepared.inputs.apply(sample.input_sources(), sample.inputs());
  if (sample.sizes().residual > 0) prepared.residual = fitter.residual();
}

void apply_axes(const preparation& prepared, view_block& block) {
  predict_missing_structure(prepared.structure, block);
  prepared.inputs.apply(block.input_sources(), block.inputs());
  prepared.residual.apply(block.residual_sources(), block.residual());
  if (block.sizes().structure == 0) return;
  // A vertex of which nothing is known is like no other.
  const ops::view results = block.results();
  for (std::size_t i = 0; i < results.rows; ++i) {
    if (ops::any_rows(block.input_sources()).is_zero_row(i))
      std::fill_n(results.row(i), results.columns, 0);
  }
}

}  // namespace amil::views
