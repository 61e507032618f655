#include "plugin/training/spectral_inputs.hpp"

#include <algorithm>

#include "ops/parallel.hpp"
#include "ops/rows.hpp"
#include "plugin/training/components.hpp"

namespace amil::training {

spectral_inputs::spectral_inputs(const job& work, state& model)
    : job_(work),
      sizes_(work.options, model.columns),
      prepared_(model.preparation),
      s_(work.graph, prepared_ ? prepared_->unit_weight(0, 0)
                               : static_cast<float>(ops::mean_weight(work.graph))),
      views_(work.graph.vertices.local(), std::max(2 * sizes_.components, sizes_.inputs)) {
  if (prepared_) {
    apply();
  } else {
    fit();
  }
  model.preparation = prepared_;
  s_.release_table();
  project();
}

// A table that fits in cache gains nothing from half width.
void spectral_inputs::hop(ops::const_view from, ops::view to) {
  job_.poll();
  const bool large = job_.graph.vertices.total() * from.columns > std::size_t{1} << 22;
  s_.apply(from, to, large ? ops::precision::half : ops::precision::full);
}

void spectral_inputs::embed_structure() {
  ops::random_stream(job_.options.seed, "codes").fill_signs(own(), job_.graph.vertices.first());
  for (int i = 0; i < 6; ++i) hop(own(), own());
  ops::normalise_rows(own());
}

void spectral_inputs::fit() {
  const auto fitted = std::make_shared<preparation>(
      blank_preparation(job_.options, job_.attributes.columns(), job_.graph));
  prepared_ = fitted;
  if (job_.attributes.columns() > 0) {
    fit_components(job_, *fitted, own());
  } else {
    embed_structure();
  }
  hop(own(), neighbourhood());
  const auto rows = statistics_sample(job_, 32768);
  const auto trust = static_cast<float>(job_.options.trust.value_or(1));
  fitted->trust(0, 0) = trust;
  fitted->view_weights(0, 0) = 1 - 0.7F * trust;
  fitted->view_weights(0, 1) = 0.15F + 0.85F * trust;
  hop(neighbourhood(), neighbourhood());

  ops::matrix sample(rows.size(), 2 * sizes_.components);
  ops::gather_rows(views_, rows, sample);
  blend(sample);
  const ops::random_stream random(job_.options.seed, "inputs");
  fitted->inputs =
      ops::principal_axes(sample, sizes_.inputs, job_.graph.ranks(), random).projection;
}

void spectral_inputs::apply() {
  if (job_.attributes.columns() > 0) {
    apply_components(job_, *prepared_, own());
  } else {
    embed_structure();
  }
  hop(own(), neighbourhood());
  hop(neighbourhood(), neighbourhood());
}

void spectral_inputs::blend(ops::view views) const {
  const std::size_t width = sizes_.components;
  ops::scale(prepared_->view_weights(0, 0), views.column_range(0, width));
  ops::normalise_rows(views.column_range(width, width), prepared_->view_weights(0, 1));
  ops::normalise_rows(views);
}

void spectral_inputs::project() {
  ops::parallel_blocks(views_.rows(), 256, [&](std::size_t first, std::size_t count) {
    job_.poll();
    const ops::view block = views_.row_range(first, count);
    ops::matrix blended(block.column_range(0, 2 * sizes_.components));
    blend(blended);
    prepared_->inputs.apply(blended, block.column_range(0, sizes_.inputs));
  });
}

void spectral_inputs::finish_embedding(ops::view z) {
  const float share = prepared_->trust(0, 0) / 2;
  if (share > 0) {
    const ops::view smoothed = views_.column_range(0, z.columns);
    hop(z, smoothed);
    ops::blend(share, smoothed, 1 - share, z);
  }
  ops::normalise_rows(z);
}

}  // namespace amil::training
