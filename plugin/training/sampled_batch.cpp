// The default's regime: the hops are taken once, so a step touches only the rows that it samples.
//
// Each rank encodes the sampled vertices that it owns, and scores the centres among them. Only the
// sample's embeddings and the gradient at them travel between ranks.
#include <algorithm>
#include <numeric>

#include "ops/parallel.hpp"
#include "ops/rows.hpp"
#include "plugin/model/shaping.hpp"
#include "plugin/training/sample.hpp"
#include "plugin/training/spectral_inputs.hpp"

namespace amil::training {
namespace {

// The length of x and z as the game sees them, so that their entries are of about unit size.
constexpr float game_radius = 8;

void gather(ops::const_view from, std::span<const std::uint32_t> rows, ops::matrix& to) {
  to.reshape(rows.size(), from.columns);
  ops::gather_rows(from, rows, to);
}

void zeros_like(const ops::matrix& shape, ops::matrix& x) {
  x.reshape(shape.rows(), shape.columns());
  ops::fill(x, 0);
}

class sampled_batch final : public regime {
 public:
  sampled_batch(const job& work, state& model)
      : job_(work),
        inputs_(work, model),
        nets_(model.networks),
        trust_(model.preparation->trust(0, 0)),
        size_(work.options.batch_size),
        dimensions_(work.options.dimensions) {}

  void begin(std::uint64_t epoch) override {
    sample_ = sample(job_.graph, size_, job_.options.seed, epoch);
    centres_ = sample_.slots_below(size_);
    gather(inputs_.rows(), sample_.rows, x_);
    encode();

    gather(x_.column_range(0, dimensions_), centre_positions(), start_);
    ops::normalise_rows(start_);
    nn::find_modes(centre_z_, slot_z_.row_range(0, size_), modes_);

    const std::size_t players = game_z_.rows();
    gather(x_, centre_positions().first(players), real_);
    ops::normalise_rows(real_, game_radius);
    latent_ = ops::matrix(modes_.row_range(0, players));
    if (job_.options.latent == latent_kind::gaussian) {
      const ops::random_stream noise(job_.options.seed, "noise", epoch);
      for (std::size_t i = 0; i < players; ++i) {
        noise.fill_gaussian(latent_.row_range(i, 1), sample_.slots[i]);
      }
    }
    ops::normalise_rows(latent_, game_radius);
  }

  void encode() override {
    z_.reshape(x_.rows(), dimensions_);
    nets_.encoder.forward(x_, nullptr, z_, work_);
    factors_.resize(z_.rows());
    ops::normalise_rows(z_, 1, factors_.data());

    slot_z_.reshape(2 * size_, dimensions_);
    ops::fill(slot_z_, 0);
    ops::add_rows(z_, sample_.positions, slot_z_, sample_.slots);
    job_.graph.ranks().sum(slot_z_);

    gather(z_, centre_positions(), centre_z_);
    game_z_.reshape(sample_.slots_below(game_size()), dimensions_);
    ops::blend(game_radius, centre_z_.row_range(0, game_z_.rows()), 0, game_z_);
    zeros_like(game_z_, game_gradient_);
  }

  nn::game_rows game_rows() override {
    return {real_, game_z_, latent_, game_gradient_, {.radius = game_radius}, game_size()};
  }

  void finish(const nn::per_term& weights, nn::per_term& losses) override {
    const auto each = [&](nn::term which) {
      return static_cast<float>(weights[which] / static_cast<double>(size_));
    };
    zeros_like(z_, z_gradient_);
    zeros_like(centre_z_, centre_gradient_);
    ops::add(game_radius, game_gradient_, centre_gradient_.row_range(0, game_z_.rows()));
    losses[nn::anchor] += nn::pull_loss(centre_z_, start_, each(nn::anchor), centre_gradient_);
    losses[nn::sharpening] +=
        nn::pull_loss(centre_z_, modes_, each(nn::sharpening), centre_gradient_);
    losses[nn::topology] += score_links(each(nn::topology) * (0.02F + trust_));

    ops::scatter_add_rows(centre_gradient_, centre_positions(), z_gradient_);
    ops::normalise_rows_backward(z_, factors_.data(), z_gradient_);
    nets_.encoder.backward(x_, nullptr, z_gradient_, work_);
  }

  // A few hundred vertices are learnt by heart within a few steps.
  double pace() const override {
    return std::min(1.0, static_cast<double>(job_.graph.vertices.total()) / 2500);
  }

  void embed(ops::view out) override {
    ops::parallel_blocks(out.rows, 256, [&](std::size_t first, std::size_t count) {
      job_.poll();
      nn::encoder::workspace work;
      const ops::view z = out.row_range(first, count);
      nets_.encoder.forward(inputs_.rows().row_range(first, count), nullptr, z, work);
      ops::normalise_rows(z);
    });
    inputs_.finish_embedding(out);
  }

 private:
  std::size_t game_size() const { return size_ / 2; }
  std::span<const std::uint32_t> centre_positions() const {
    return std::span(sample_.positions).first(centres_);
  }

  double score_links(float weight) {
    std::vector<std::uint32_t> partner_slots(sample_.slots.begin(),
                                             sample_.slots.begin() + centres_);
    for (std::uint32_t& slot : partner_slots) slot += static_cast<std::uint32_t>(size_);
    gather(slot_z_, partner_slots, partner_z_);
    zeros_like(partner_z_, partner_gradient_);
    zeros_like(slot_z_, slot_gradient_);
    const std::size_t strangers = ops::ceil_div(size_, 4);
    const double loss = nets_.decoder.topology_loss(
        {centre_z_, centre_gradient_}, {partner_z_, partner_gradient_},
        {slot_z_.row_range(0, strangers), slot_gradient_.row_range(0, strangers)}, weight);

    ops::scatter_add_rows(partner_gradient_, partner_slots, slot_gradient_);
    job_.graph.ranks().sum(slot_gradient_);
    ops::add_rows(slot_gradient_, sample_.slots, z_gradient_, sample_.positions);
    return loss;
  }

  const job& job_;
  spectral_inputs inputs_;
  nn::networks& nets_;
  float trust_;
  std::size_t size_;
  std::size_t dimensions_;
  sample sample_;
  std::size_t centres_ = 0;  // This rank's.

  // A row for each of this rank's distinct vertices.
  ops::matrix x_, z_, z_gradient_;
  std::vector<float> factors_;
  nn::encoder::workspace work_;
  // A row for each slot of every rank.
  ops::matrix slot_z_, slot_gradient_;
  // A row for each of this rank's centres.
  ops::matrix centre_z_, centre_gradient_, partner_z_, partner_gradient_, start_, modes_;
  // A row for each of those that play the game.
  ops::matrix real_, latent_, game_z_, game_gradient_;
};

}  // namespace

std::unique_ptr<regime> sampled_regime(const job& work, state& model) {
  if (!model.preparation) {
    nn::networks& nets = model.networks = random_networks(work.options, model.columns);
    nets.encoder.start_as_identity();
    nets.decoder.bias.value(0, 0) = -nn::sampled_decoder::temperature / 3;
    ops::scale(0.1F, nets.generator.network.layers.back().weight.value);
  }
  return std::make_unique<sampled_batch>(work, model);
}

}  // namespace amil::training
