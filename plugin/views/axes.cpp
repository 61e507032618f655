#include "plugin/views/axes.hpp"

#include <algorithm>
#include <atomic>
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
  return affine_map::selection(size, 0, size, static_cast<float>(std::sqrt(variance)));
}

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

// Every map comes from the views' moments, so the sample is read once, or twice if some of it lacks
// a structure.
class axes_fitter {
 public:
  axes_fitter(const job& work, std::size_t rows, const view_reader& read, preparation& prepared)
      : job_(work),
        n_(prepared.recipe, work.options.dimensions, work.attributes.columns()),
        judged_(prepared.judged) {
    const coverage found = survey(rows, read, {});
    structure_ = axes_of(views_.column_range(n_.components, n_.structure).among(found.structures),
                         n_.structure);
    if (n_.components == 0) return;
    attributes_ = axes_of(views_.column_range(0, n_.components).among(found.blends),
                          std::min(n_.components, n_.inputs));
    prepared.structure = structure_from_attributes();
    if (found.structures < views_.rows) survey(rows, read, prepared.structure);
  }

  affine_map inputs() const {
    const double share = judged_.structure_share;
    affine_map views =
        sharpened(structure_, power_for_rank(structure_.variances, fitting::structure_rank),
                  share > 0 ? std::max(share, fitting::least_structure_share) : 0);
    if (n_.components > 0) {
      views =
          sharpened(attributes_, 1 + fitting::damping_power * (1 - judged_.agreement), 1 - share)
              .beside(views);
    }
    principal_components joint = axes_of(input_sources().after(views), n_.inputs);
    std::vector<float> gains;
    for (const double variance : joint.variances) {
      const auto deviation = static_cast<float>(std::sqrt(variance));
      gains.push_back(deviation > 0 ? std::max(1.0F, fitting::shortest_axis / deviation) : 0);
    }
    joint.projection.scale(gains.data());
    return views.then(joint.projection);
  }

  affine_map residual(const affine_map& inputs) const {
    // Each view claims these axes by its reliability. A stated trust caps the edges' claims.
    const double edges = n_.components > 0 ? job_.options.trust.value_or(1) : 1;
    const double r = judged_.attribute_reliability;
    const double s = fitting::structure_claim * judged_.structure_reliability;
    const affine_map views =
        sharpened(structure_, 0, edges * (s + fitting::least_claim))
            .beside(identity_times(n_.kept, r + fitting::least_claim))
            .beside(identity_times(n_.kept, edges * fitting::neighbourhood_claim * r));
    const std::size_t width = views.weights.rows();
    const affine_map kept = affine_map::selection(n_.views(), n_.components, width);
    const affine_map leading = affine_map::selection(n_.views(), 0, inputs.weights.rows())
                                   .then(inputs.first_outputs(n_.leading));
    const ops::moments joint = views_.after(leading.along_with(kept.then(views)));
    affine_map explained = ops::regression(joint, n_.leading);
    explained.scale(std::vector<float>(width, -1).data());

    principal_components axes =
        axes_of(joint.after(explained.plus(identity_times(width, 1))), n_.residual);
    std::vector<float> gains;
    for (const double variance : axes.variances) {
      constexpr double rounding = 1e-5;
      gains.push_back(variance > rounding
                          ? fitting::shortest_axis / static_cast<float>(std::sqrt(variance))
                          : 0);
    }
    axes.projection.scale(gains.data());
    return views.plus(explained).then(axes.projection);
  }

 private:
  // The sampled vertices that have each view.
  struct coverage {
    double blends;
    double structures;
  };

  coverage survey(std::size_t rows, const view_reader& read, const affine_map& from_attributes) {
    std::atomic<std::uint64_t> blends = 0;
    std::atomic<std::uint64_t> structures = 0;
    const auto read_views = [&](std::size_t first, ops::view out) {
      view_block block(n_, out.rows);
      read(first, block);
      blends += ops::any_rows(block.blend()).non_zero_rows();
      structures += ops::any_rows(block.structure()).non_zero_rows();
      predict_missing_structure(from_attributes, block);
      ops::copy(block.views(), out);
    };
    const ops::ranks& team = job_.graph.ranks();
    views_ = ops::moments_of(rows, n_.views(), read_views, team);
    return {team.total(static_cast<double>(blends)), team.total(static_cast<double>(structures))};
  }

  ops::moments input_sources() const {
    return views_.column_range(0, n_.components + n_.structure);
  }

  affine_map structure_from_attributes() const {
    const affine_map both = attributes_.projection.beside(identity_times(n_.structure, 1));
    return attributes_.projection.then(
        ops::regression(input_sources().after(both), attributes_.variances.size()));
  }

  principal_components axes_of(const ops::moments& x, std::size_t count) const {
    if (count == 0) return {};
    return ops::principal_axes(x, count, job_.graph.ranks(), {job_.options.seed, "inputs"});
  }

  const job& job_;
  view_sizes n_;
  const judgement& judged_;
  ops::moments views_;
  principal_components structure_;
  principal_components attributes_;
};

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

void fit_axes(const job& work, std::size_t rows, const view_reader& read, preparation& prepared) {
  const axes_fitter fitter(work, rows, read, prepared);
  prepared.inputs = fitter.inputs();
  if (!prepared.residual.bias.empty()) prepared.residual = fitter.residual(prepared.inputs);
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
