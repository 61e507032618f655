#include "plugin/training/spectral_inputs.hpp"

#include <algorithm>
#include <cmath>

#include "ops/parallel.hpp"
#include "ops/rows.hpp"
#include "plugin/training/components.hpp"
#include "plugin/training/sample.hpp"

namespace amil::training {
namespace {

constexpr int structure_hops = 6;

}  // namespace

spectral_inputs::spectral_inputs(const job& work, const preparation& prepared,
                                 preparation* unfitted)
    : job_(work),
      sizes_(work.options, work.attributes.columns()),
      prepared_(prepared),
      s_(work.graph, prepared.unit_weight(0, 0)),
      views_(work.graph.vertices.local(), std::max(2 * sizes_.components, sizes_.inputs)) {
  if (unfitted != nullptr) {
    fit(*unfitted);
  } else {
    apply();
  }
  s_.release_table();
  project();
}

void spectral_inputs::fit(preparation& fitted) {
  const auto sample = spread_sample(job_.graph.vertices, statistics_size, job_.options.seed);
  if (has_attributes()) {
    fit_components(job_, fitted, own());
  } else {
    diffuse_random_codes();
    ops::matrix codes = ops::gathered(own(), sample);
    ops::blend(-1, ops::centre_columns(codes, codes, job_.graph.ranks()), 0,
               fitted.components.bias);
    centre_codes();
  }
  hop(own(), neighbourhood());
  const trust_estimate measured = has_attributes() ? measure_trust(sample) : trust_estimate{1, 1};
  hop(neighbourhood(), neighbourhood());

  const double trust = job_.options.trust.value_or(measured.trust);
  fitted.trust(0, 0) = static_cast<float>(trust);
  fitted.view_weights(0, 0) = static_cast<float>(1.5 * (1 - trust / 2) * measured.reliability);
  fitted.view_weights(0, 1) = static_cast<float>(trust);
  fitted.inputs = fit_input_axes(sample);
}

void spectral_inputs::apply() {
  if (has_attributes()) {
    apply_components(job_, prepared_, own());
  } else {
    diffuse_random_codes();
    centre_codes();
  }
  hop(own(), neighbourhood());
  hop(neighbourhood(), neighbourhood());
}

// A table that fits in cache gains nothing from half width.
void spectral_inputs::hop(ops::const_view from, ops::view to) {
  job_.poll();
  const bool large = job_.graph.vertices.total() * from.columns > std::size_t{1} << 22;
  s_.apply(from, to, large ? ops::precision::half : ops::precision::full);
}

// Without attributes, a sketch of where a random walk from each vertex ends takes their place.
void spectral_inputs::diffuse_random_codes() {
  ops::random_stream(job_.options.seed, "codes").fill_signs(own(), job_.graph.vertices.first());
  for (int i = 0; i < structure_hops; ++i) hop(own(), own());
  ops::normalise_rows(own());
}

void spectral_inputs::centre_codes() {
  ops::add_to_rows(prepared_.components.bias.row(0), own());
  ops::normalise_rows(own());
}

// Between the two hops, while the neighbourhood is S · P.
trust_estimate spectral_inputs::measure_trust(std::span<const std::uint32_t> sample) {
  std::vector<std::uint32_t> rows;
  std::vector<float> minus_own_share;
  for (const std::uint32_t row : sample) {
    if (job_.graph.degree(row) == 0 || ops::any_rows(own()).is_zero_row(row)) continue;
    rows.push_back(row);
    minus_own_share.push_back(-s_.diagonal(row));
  }
  const ops::matrix p = ops::gathered(own(), rows);
  ops::matrix neighbours = ops::gathered(neighbourhood(), rows);
  ops::add_scaled_rows(minus_own_share.data(), p, neighbours);
  ops::normalise_rows(neighbours);
  return estimate_trust(p, neighbours, job_.graph.ranks());
}

ops::affine_map spectral_inputs::fit_input_axes(std::span<const std::uint32_t> sample) const {
  ops::matrix blended = ops::gathered(views_.column_range(0, 2 * sizes_.components), sample);
  blend(blended);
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

void spectral_inputs::blend(ops::view views) const {
  const ops::view itself = views.column_range(0, sizes_.components);
  const ops::view around = views.column_range(sizes_.components, sizes_.components);
  ops::normalise_rows(around);
  // A vertex without attributes borrows its neighbours', whether they are trusted or not.
  for (std::size_t i = 0; i < views.rows; ++i) {
    if (ops::any_rows(itself).is_zero_row(i))
      std::copy_n(around.row(i), around.columns, itself.row(i));
  }
  // Both views have unit length, so this gives the pair unit length too.
  const float length = std::hypot(prepared_.view_weights(0, 0), prepared_.view_weights(0, 1));
  ops::scale(prepared_.view_weights(0, 0) / length, itself);
  ops::scale(prepared_.view_weights(0, 1) / length, around);
}

void spectral_inputs::project() {
  const std::size_t width = 2 * sizes_.components;
  ops::parallel_blocks(views_.rows(), ops::rows_per_product(width),
                       [&](std::size_t first, std::size_t count) {
                         job_.poll();
                         const ops::view block = views_.row_range(first, count);
                         ops::matrix blended(block.column_range(0, width));
                         blend(blended);
                         prepared_.inputs.apply(blended, block.column_range(0, sizes_.inputs));
                       });
}

void spectral_inputs::last_hop(ops::view z) {
  const float share = prepared_.trust(0, 0) / 2;
  if (share == 0) return;
  // Packed into the start of the views' storage, which is no longer needed.
  const ops::view smoothed{views_.row(0), z.rows, z.columns};
  hop(z, smoothed);
  ops::blend(share, smoothed, 1 - share, z);
}

}  // namespace amil::training
