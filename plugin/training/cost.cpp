// Parameters and prepared tensors come from the lists that allocate them. The buffers with a row
// for each vertex are listed here by phase, and a test holds the total to the measured peak.
#include "plugin/training/cost.hpp"

#include <algorithm>
#include <cmath>

#include "ops/runtime/parallel.hpp"
#include "plugin/failure.hpp"
#include "plugin/input/attribute_table.hpp"
#include "plugin/model/game.hpp"
#include "plugin/training/state.hpp"
#include "plugin/views/sample.hpp"

namespace amil::training {
namespace {

// What an AVX2 core keeps up over a whole job.
constexpr double flops_per_thread = 60e9;

// One rank's share, in floating point so that an absurd job cannot overflow.
class job_model {
 public:
  job_model(const amil_job_size& job, const settings& options)
      : job_(job),
        options_(options),
        recipe_(views::recipe::for_graph(job.vertices)),
        sizes_(network_sizes_for(options, recipe_, job.columns)),
        ranks_(std::max(job.ranks, 1U)),
        rows_(std::ceil(static_cast<double>(job.vertices) / ranks_)),
        arcs_(2 * static_cast<double>(job.edges) / ranks_),
        cells_(rows_ * static_cast<double>(job.columns)),
        entries_(static_cast<double>(job.entries) / ranks_),
        is_sparse_(entries_ > 0 && entries_ < input::dense_share * cells_) {}

  double bytes() const {
    const double arc_bytes = job_.weighted != 0 ? 8 : 4;
    const double graph = 8 * rows_ + arc_bytes * arcs_;
    const double building = (ranks_ > 1 ? 2 : 1) * (arc_bytes + 4) * arcs_;
    const double halo = ranks_ > 1 ? arc_bytes * arcs_ + 12 * rounds() * rows_ : 0;
    const double logarithms = job_.weighted != 0 && spectral() ? 4 * arcs_ : 0;
    const double attributes = is_sparse_ && job_.encoded == 0 ? sparse_bytes() : 0;
    const double phases = spectral() ? spectral_peak() : full_batch_peak();
    return graph +
           std::max(building, halo + 8 * rows_ + logarithms + attributes + model_bytes() + phases);
  }

  double flops() const {
    double weights = 0;
    nn::networks nets;
    nets.sizes = sizes_;
    for_each_parameter(nets, [&](const nn::parameter_info& info, const ops::parameter&) {
      weights += static_cast<double>(info.rows) * static_cast<double>(info.columns);
    });
    const auto epochs = static_cast<double>(options_.epochs);
    const auto inputs = static_cast<double>(sizes_.attributes);
    if (spectral()) {
      return 8 * epochs * static_cast<double>(options_.batch_size) * weights +
             inputs *
                 (8 * inputs * rows_ + 60 * arcs_ + (is_sparse_ ? 100 * entries_ : 2 * cells_));
    }
    const double pairs = rows_ * static_cast<double>(job_.vertices);
    return epochs * (10 * rows_ * weights + 4 * pairs * static_cast<double>(sizes_.dimensions));
  }

 private:
  bool spectral() const { return options_.encoder == encoder_kind::spectral; }
  double sparse_bytes() const { return 8 * rows_ + 8 * entries_; }

  static double matrix_bytes(double rows, std::size_t columns) {
    return rows * static_cast<double>(ops::matrix::stride_for(columns) * sizeof(float));
  }
  double per_vertex(std::size_t columns) const { return matrix_bytes(rows_, columns); }
  double stored(std::size_t columns, ops::precision width) const {
    return rows_ * static_cast<double>(ops::row_store::bytes_per_row(columns, width));
  }
  double rounds() const { return std::min(ranks_ - 1, std::ceil(arcs_ / std::max(rows_, 1.0))); }

  // A panel's table with a round of ghosts, the next hop's, and the sums that wait for later
  // rounds.
  double hop(std::size_t columns, ops::precision width) const {
    const std::size_t panel =
        std::min(columns, ops::propagation::panel_columns(width, rounds() > 1));
    return (spectral() ? 2 : 1) * (ranks_ > 1 ? 2 : 1) * stored(panel, width) +
           (rounds() > 1 ? per_vertex(panel) : 0);
  }

  double model_bytes() const {
    double bytes = 0;
    nn::networks nets;
    nets.sizes = sizes_;
    for_each_parameter(nets, [&](const nn::parameter_info& info, const ops::parameter&) {
      bytes += 4 * matrix_bytes(static_cast<double>(info.rows), info.columns);
    });
    views::preparation none;
    none.recipe = recipe_;
    for_each_tensor(
        none, options_, job_.columns,
        [&](const std::string&, std::size_t rows, std::size_t columns, const ops::matrix&) {
          bytes += matrix_bytes(static_cast<double>(rows), columns);
        });
    return bytes + 48 * static_cast<double>(job_.columns);  // The columns' summary.
  }

  double spectral_peak() const {
    const views::view_sizes n(recipe_, options_.dimensions, job_.columns);
    const ops::precision width = n.precision_for(job_.vertices);
    const double own = stored(std::max(n.components, n.inputs + n.residual), width);
    const double structure = stored(n.structure, width);
    const double table = hop(std::max(n.neighbourhood, n.structure),
                             recipe_.packed_hops ? ops::precision::byte : width);
    const auto sample = [&](std::size_t size, std::size_t columns) {
      return matrix_bytes(std::min(rows_, static_cast<double>(size) / ranks_), columns);
    };
    const std::size_t sparse_sample = views::sparse_sample_size(n.weighted);
    const double sampled_share =
        std::min(1.0, static_cast<double>(sparse_sample) / (rows_ * ranks_));
    // The heap keeps the blocks in which a sparse sample was put together.
    const double kept = is_sparse_ ? sampled_share * sparse_bytes() : 0;
    const double fitting = is_sparse_
                               ? 3.5 * kept + sample(sparse_sample, n.components)
                               : 2 * sample(views::dense_sample_size(n.weighted), n.weighted);
    const double output = per_vertex(options_.dimensions);  // It holds some views until its turn.
    const double views = own + std::max(output, stored(n.neighbourhood, width) + structure) +
                         table + 3 * sample(views::statistics_size, n.neighbourhood);
    const double known = job_.forget_vertices != 0 ? 0 : ranks_ * (structure + 8 * rows_);
    // A small graph fits its components while it finds its structure.
    const double preparing = recipe_.stops_early ? std::max(fitting, views) : fitting + views;
    return kept + std::max(preparing, own + table + known + step_bytes() + output);
  }

  // The batch and its partners on their way through the encoder, their scores against the
  // negatives, and the game.
  double step_bytes() const {
    const std::size_t batch = std::min(options_.batch_size, job_.vertices);
    const double own = static_cast<double>(batch) / ranks_;
    const double game = options_.adversarial_weight > 0
                            ? 4.0 * static_cast<double>(nn::game::floats_needed(sizes_, batch / 4))
                            : 0;
    return matrix_bytes(2 * own, sizes_.attributes + 2 * sizes_.hidden() + 6 * sizes_.dimensions) +
           matrix_bytes(own, batch / 4) + game;
  }

  double full_batch_peak() const {
    const double attributes = is_sparse_ ? 2 * sparse_bytes() : per_vertex(job_.columns);
    const double game =
        4.0 * static_cast<double>(nn::game::floats_needed(sizes_, static_cast<std::size_t>(rows_)));
    return attributes + game + 2 * per_vertex(sizes_.hidden()) +
           hop(sizes_.hidden(), ops::precision::full) + 4 * per_vertex(sizes_.dimensions);
  }

  const amil_job_size& job_;
  const settings& options_;
  views::recipe recipe_;
  nn::network_sizes sizes_;
  double ranks_;
  double rows_;
  double arcs_;
  double cells_;
  double entries_;
  bool is_sparse_;
};

}  // namespace

void estimate(const amil_job_size& job, const settings& options, amil_cost& cost) {
  if (job.vertices > AMIL_MAX_VERTICES || job.columns > AMIL_MAX_COLUMNS) {
    throw failure(AMIL_INVALID_INPUT, "The job has {} vertices and {} columns. The limit is {}.",
                  job.vertices, job.columns, AMIL_MAX_VERTICES);
  }
  const job_model model(job, options);
  cost.bytes = static_cast<std::uint64_t>(std::min(model.bytes(), 0x1p63));
  cost.seconds = model.flops() /
                 (flops_per_thread * static_cast<double>(ops::usable_threads(options.threads)));
}

}  // namespace amil::training
