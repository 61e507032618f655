// The paper's regime: a GCN on the attributes as they are, with every vertex in every step.
#include <algorithm>

#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "ops/runtime/random.hpp"
#include "plugin/failure.hpp"
#include "plugin/training/regime.hpp"

namespace amil::training {
namespace {

// The discriminators see each column within [0, 1] or [−1, 1], where the generator can reach it.
views::preparation measure_ranges(const job& work) {
  const ops::column_summary& summary = work.attributes.summary();
  views::preparation measured;
  views::allocate(measured, work.options, work.attributes.columns());
  measured.unit_weight = static_cast<float>(ops::mean_weight(work.graph));
  for (std::size_t j = 0; j < work.attributes.columns(); ++j) {
    const double magnitude = std::max({-summary.minimum(j), summary.maximum(j), 1.0});
    measured.columns.factors(0, j) = static_cast<float>(1 / magnitude);
    measured.column_spans(0, j) = summary.minimum(j) < 0 ? 2 : 1;
  }
  return measured;
}

// The attributes with their columns scaled, in a form that also gives transposed products.
class attribute_rows {
 public:
  attribute_rows(const input::attribute_table& table, const float* factors) {
    if (table.is_sparse()) {
      by_row_ = table.sparse();
      for (std::size_t e = 0; e < by_row_.entries(); ++e) {
        by_row_.values[e] *= factors[by_row_.indices[e]];
      }
      by_column_ = ops::transpose(by_row_);
      return;
    }
    dense_.reshape(table.rows(), table.columns());
    ops::parallel_blocks(table.rows(), ops::rows_per_block(table.columns()),
                         [&](std::size_t first, std::size_t count) {
                           table.read(first, dense_.row_range(first, count));
                         });
    ops::scale_columns(factors, dense_);
  }

  ops::any_rows all() const {
    if (by_row_.columns == 0) return dense_;
    return ops::sparse_rows{&by_row_, &by_column_, 0, by_row_.rows()};
  }

 private:
  ops::csr by_row_;
  ops::csr by_column_;
  ops::matrix dense_;
};

class full_batch final : public regime {
 public:
  full_batch(const job& work, state& model)
      : job_(work),
        prepared_(*model.preparation),
        nets_(model.networks),
        s_(work.graph, {prepared_.unit_weight}),
        x_(work.attributes, std::vector<float>(model.columns, 1).data()),
        z_(work.graph.vertices.local(), work.options.dimensions),
        z_gradient_(z_.rows(), z_.columns()),
        noise_(z_.rows(), z_.columns()) {
    const float* factors = prepared_.columns.factors.row(0);
    if (std::any_of(factors, factors + model.columns, [](float factor) { return factor != 1; })) {
      scaled_x_.emplace(work.attributes, factors);
    }
  }

  void begin(std::uint64_t epoch) override {
    ops::random_stream(job_.options.seed, "noise", epoch)
        .fill_gaussian(noise_, job_.graph.vertices.first());
    encode();
  }

  void encode() override {
    nets_.encoder.forward(x_.all(), &s_, z_, work_);
    ops::fill(z_gradient_, 0);
  }

  nn::game_rows game_rows() override {
    return {(scaled_x_ ? *scaled_x_ : x_).all(),
            z_,
            noise_,
            z_gradient_,
            {.spans = prepared_.column_spans.row(0)},
            job_.graph.vertices.total()};
  }

  void finish(const nn::per_term& weights, nn::per_term& losses) override {
    if (weights[nn::topology] > 0) {
      losses[nn::topology] += nn::exact_topology_loss(
          job_.graph, z_, static_cast<float>(weights[nn::topology]), z_gradient_, job_.poll);
    }
    nets_.encoder.backward(x_.all(), &s_, z_gradient_, work_);
  }

  void embed(ops::view out) override { nets_.encoder.forward(x_.all(), &s_, out, work_); }

 private:
  const job& job_;
  const views::preparation& prepared_;
  nn::networks& nets_;
  ops::propagation s_;
  attribute_rows x_;
  std::optional<attribute_rows> scaled_x_;
  ops::matrix z_;
  ops::matrix z_gradient_;
  ops::matrix noise_;
  nn::encoder::workspace work_;
};

}  // namespace

std::unique_ptr<regime> full_batch_regime(const job& work, state& model) {
  if (model.columns == 0 && work.graph.vertices.total() > 0) {
    throw failure(AMIL_INVALID_INPUT,
                  "The paper's encoder needs attributes. The default preset can embed the "
                  "structure alone.");
  }
  if (!model.preparation) {
    model.preparation = std::make_shared<views::preparation>(measure_ranges(work));
    model.networks = random_networks(work.options, {}, model.columns);
  }
  return std::make_unique<full_batch>(work, model);
}

}  // namespace amil::training
