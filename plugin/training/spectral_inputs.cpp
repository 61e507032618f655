#include "plugin/training/spectral_inputs.hpp"

#include <algorithm>
#include <cmath>

#include "ops/parallel.hpp"
#include "ops/rows.hpp"
#include "plugin/training/components.hpp"
#include "plugin/training/sample.hpp"
#include "plugin/training/trust.hpp"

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
      precision_(sizes_.precision_for(work.graph.vertices.total())),
      own_(work.graph.vertices.local(), std::max(sizes_.components, sizes_.inputs), precision_),
      neighbourhood_(own_.rows(), sizes_.components, precision_) {
  if (unfitted != nullptr) {
    fit(*unfitted);
  } else {
    apply();
  }
  s_.release();
  project();
  neighbourhood_ = {};
}

void spectral_inputs::fit(preparation& fitted) {
  const auto sample = spread_sample(job_.graph.vertices, statistics_size, job_.options.seed);
  if (has_attributes()) {
    fit_components(job_, fitted, own_);
  } else {
    diffuse_random_codes();
    ops::matrix codes = own_.gathered(sample, sizes_.components);
    ops::normalise_rows(codes);
    ops::blend(-1, ops::centre_columns(codes, codes, job_.graph.ranks()), 0,
               fitted.components.bias);
    centre_codes();
  }
  hop(own_, neighbourhood_);
  const trust_estimate measured =
      has_attributes() ? estimate_trust(job_.graph, s_, own_, neighbourhood_, job_.options.seed)
                       : trust_estimate{1, 1};
  hop(neighbourhood_, neighbourhood_);

  const double trust = job_.options.trust.value_or(measured.trust);
  fitted.trust(0, 0) = static_cast<float>(trust);
  fitted.view_weights(0, 0) = static_cast<float>(1.5 * (1 - trust / 2) * measured.reliability);
  fitted.view_weights(0, 1) = static_cast<float>(trust);
  fitted.inputs = fit_input_axes(sample);
}

void spectral_inputs::apply() {
  if (has_attributes()) {
    apply_components(job_, prepared_, own_);
  } else {
    diffuse_random_codes();
    centre_codes();
  }
  hop(own_, neighbourhood_);
  hop(neighbourhood_, neighbourhood_);
}

void spectral_inputs::hop(const ops::row_store& from, ops::row_store& to) {
  job_.poll();
  s_.apply(sizes_.components, reader_of(from), writer_of(to), precision_);
}

void spectral_inputs::update_own(const std::function<void(std::size_t, ops::view)>& update) {
  ops::parallel_blocks(own_.rows(), ops::rows_per_block(sizes_.components),
                       [&](std::size_t first, std::size_t count) {
                         ops::matrix block(count, sizes_.components);
                         update(first, block);
                         own_.write(first, 0, block);
                       });
}

// Without attributes, a sketch of where a random walk from each vertex ends takes their place.
void spectral_inputs::diffuse_random_codes() {
  const ops::random_stream random(job_.options.seed, "codes");
  update_own([&](std::size_t first, ops::view block) {
    random.fill_signs(block, job_.graph.vertices.first() + first);
  });
  for (int i = 0; i < structure_hops; ++i) hop(own_, own_);
}

void spectral_inputs::centre_codes() {
  update_own([&](std::size_t first, ops::view block) {
    own_.read(first, 0, block);
    ops::normalise_rows(block);
    ops::add_to_rows(prepared_.components.bias.row(0), block);
    ops::normalise_rows(block);
  });
}

ops::affine_map spectral_inputs::fit_input_axes(std::span<const std::uint32_t> sample) const {
  ops::matrix blended(sample.size(), 2 * sizes_.components);
  own_.gather(sample, blended.column_range(0, sizes_.components));
  neighbourhood_.gather(sample, blended.column_range(sizes_.components, sizes_.components));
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
  const std::size_t width = sizes_.components;
  ops::parallel_blocks(own_.rows(), ops::rows_per_product(2 * width),
                       [&](std::size_t first, std::size_t count) {
                         job_.poll();
                         ops::matrix views(count, 2 * width);
                         own_.read(first, 0, views.column_range(0, width));
                         neighbourhood_.read(first, 0, views.column_range(width, width));
                         blend(views);
                         ops::matrix inputs(count, sizes_.inputs);
                         prepared_.inputs.apply(views, inputs);
                         own_.write(first, 0, inputs);
                       });
}

void spectral_inputs::last_hop(ops::view z) {
  own_ = {};
  const float share = prepared_.trust(0, 0) / 2;
  if (share > 0) s_.apply(z.columns, reader_of(z), blender_of(z, share, 1 - share), precision_);
}

}  // namespace amil::training
