#include "plugin/views/spectral_inputs.hpp"

#include <algorithm>
#include <cmath>

#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "plugin/views/components.hpp"
#include "plugin/views/sample.hpp"
#include "plugin/views/structure.hpp"
#include "plugin/views/trust.hpp"

namespace amil::training {

spectral_inputs::spectral_inputs(const job& work, const preparation& prepared,
                                 preparation* unfitted)
    : job_(work),
      sizes_(work.options, work.attributes.columns()),
      prepared_(prepared),
      s_(work.graph, prepared.unit_weight(0, 0)),
      precision_(sizes_.precision_for(work.graph.vertices.total())),
      own_(work.graph.vertices.local(), std::max(sizes_.components, sizes_.inputs), precision_) {
  if (work.attributes.columns() == 0) {
    structure_components(
        work.graph.vertices, sizes_.components, [&] { hop(own_, own_); }, own_);
  } else {
    if (unfitted != nullptr) fit_components(work, *unfitted);
    apply_components(work, prepared, own_);
  }
  neighbourhood_.reshape(own_.rows(), sizes_.components, precision_);
  hop(own_, neighbourhood_);
  if (unfitted != nullptr) measure_trust(*unfitted);
  hop(neighbourhood_, neighbourhood_);
  s_.release();
  if (unfitted != nullptr) unfitted->inputs = fit_input_axes();
  project();
  neighbourhood_ = {};
}

void spectral_inputs::hop(const ops::row_store& from, ops::row_store& to) {
  job_.poll();
  s_.apply(sizes_.components, reader_of(from), writer_of(to), precision_);
}

// Between the two hops.
void spectral_inputs::measure_trust(preparation& unfitted) const {
  const trust_estimate measured = job_.attributes.columns() > 0
                                      ? estimate_trust(job_.graph, s_, own_, neighbourhood_,
                                                       job_.attributes.columns(), job_.options.seed)
                                      : trust_estimate{1, 1};
  unfitted.trust(0, 0) = static_cast<float>(job_.options.trust.value_or(measured.trust));
  unfitted.reliability(0, 0) = static_cast<float>(measured.reliability);
}

ops::affine_map spectral_inputs::fit_input_axes() const {
  const auto sample = spread_sample(job_.graph.vertices, statistics_size, job_.options.seed);
  ops::matrix blended = own_.gathered(sample, sizes_.components);
  blend(blended, neighbourhood_.gathered(sample, sizes_.components));
  auto [axes, variances] = ops::principal_axes(blended, sizes_.inputs, job_.graph.ranks(),
                                               {job_.options.seed, "inputs"});

  // Hops damp the noisy axes. As far as they are not trusted, each axis's own deviation does it.
  std::vector<float> gains(variances.size());
  double mean_square_length = 0;
  for (std::size_t j = 0; j < gains.size(); ++j) {
    gains[j] = static_cast<float>(std::pow(variances[j], (1 - prepared_.trust(0, 0)) / 2));
    mean_square_length += gains[j] * gains[j] * variances[j];
  }
  if (mean_square_length > 0) {
    for (float& gain : gains) gain /= static_cast<float>(std::sqrt(mean_square_length));
  }
  ops::scale_columns(gains.data(), axes.weights);
  ops::scale_columns(gains.data(), axes.bias);
  return std::move(axes);
}

// Leaves the blend in `own`.
void spectral_inputs::blend(ops::view own, ops::view neighbourhood) const {
  ops::normalise_rows(neighbourhood);
  // A vertex without attributes borrows its neighbours', whether they are trusted or not.
  for (std::size_t i = 0; i < own.rows; ++i) {
    if (ops::any_rows(own).is_zero_row(i)) {
      std::copy_n(neighbourhood.row(i), own.columns, own.row(i));
    }
  }
  const float trust = prepared_.trust(0, 0);
  ops::blend(trust, neighbourhood, 1.5F * prepared_.reliability(0, 0) * (1 - trust / 2), own);
  ops::normalise_rows(own);
}

void spectral_inputs::project() {
  const auto project_block = [&](std::size_t first, std::size_t count) {
    job_.poll();
    ops::matrix own(count, sizes_.components);
    ops::matrix neighbourhood(count, sizes_.components);
    ops::matrix inputs(count, sizes_.inputs);
    own_.read(first, 0, own);
    neighbourhood_.read(first, 0, neighbourhood);
    blend(own, neighbourhood);
    prepared_.inputs.apply(own, inputs);
    own_.write(first, 0, inputs);
  };
  ops::parallel_blocks(own_.rows(), ops::rows_per_product(sizes_.components), project_block);
}

void spectral_inputs::last_hop(ops::view z) {
  own_ = {};
  const float share = prepared_.trust(0, 0) / 2;
  if (share > 0) s_.apply(z.columns, reader_of(z), blender_of(z, share, 1 - share), precision_);
}

}  // namespace amil::training
