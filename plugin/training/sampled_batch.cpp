// The default's regime: the hops are taken once, so a step touches only the rows that it samples.
//
// Each rank encodes the sampled vertices that it owns, and scores the centres among them. Only the
// sample's embeddings and the gradient at them travel between ranks.
#include <algorithm>
#include <cmath>

#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"
#include "plugin/model/anchor.hpp"
#include "plugin/model/modes.hpp"
#include "plugin/training/collapse.hpp"
#include "plugin/training/regime.hpp"
#include "plugin/views/encoder_inputs.hpp"
#include "plugin/views/row_weigher.hpp"
#include "plugin/views/sample.hpp"

namespace amil::training {
namespace {

// The length of x and z as the game sees them, so that their entries are of about unit size.
constexpr float game_radius = 8;
constexpr float starting_cosine =
    1 / 3.0F;  // At which the decoder first takes a link for even odds.
constexpr float starting_forgery =
    0.1F;  // Of the generator's last layer, so that x′ starts near z′.

ops::matrix zeros_like(const ops::matrix& x) { return ops::matrix::zeros(x.rows(), x.columns()); }

class sampled_batch final : public regime {
 public:
  sampled_batch(const job& work, state& model, views::preparation* unfitted)
      : job_(work),
        inputs_(work, *model.preparation, unfitted, model.known),
        nets_(model.networks),
        recipe_(model.preparation->recipe),
        trust_(model.preparation->judged.trust()),
        reliability_(model.preparation->judged.reliability()),
        size_(std::clamp<std::size_t>(work.graph.vertices.total(), 2, work.options.batch_size)),
        dimensions_(inputs_.sizes().leading) {}

  void begin(std::uint64_t epoch) override {
    sample_ = views::sample(job_.graph, size_, job_.options.seed, epoch);
    x_.reshape(sample_.rows.size(), nets_.sizes.attributes);
    inputs_.rows().gather(sample_.rows, x_);
    encode();
    start_ = ops::matrix(below(size_, x_).column_range(0, dimensions_));
    ops::normalise_rows(start_);
    if (job_.options.adversarial_weight == 0) return;
    real_ = ops::matrix(below(game_size(), x_));
    ops::normalise_rows(real_, game_radius);
    latent_ = draw_latent(epoch);
    ops::normalise_rows(latent_, game_radius);
  }

  void encode() override {
    z_.reshape(x_.rows(), dimensions_);
    nets_.encoder.forward(x_, nullptr, z_, work_);
    factors_.resize(z_.rows());
    ops::normalise_rows(z_, 1, factors_.data());

    slot_z_ = ops::matrix::zeros(2 * size_, dimensions_);
    ops::scatter_add_rows(z_, sample_.slots, slot_z_);
    job_.graph.ranks().sum(slot_z_);

    game_z_ = ops::matrix(below(game_size(), z_));
    ops::scale(game_radius, game_z_);
    game_gradient_ = zeros_like(game_z_);
  }

  nn::game_rows game_rows() override {
    return {real_, game_z_, latent_, game_gradient_, {.radius = game_radius}, game_size()};
  }

  void finish(const nn::per_term& weights, nn::per_term& losses) override {
    const auto each = [&](nn::term which) {
      return static_cast<float>(weights[which] / static_cast<double>(size_));
    };
    ops::matrix z_gradient = zeros_like(z_);
    const nn::rows_with_gradient centres{below(size_, z_), below(size_, z_gradient)};
    ops::add(game_radius, game_gradient_, below(game_size(), z_gradient));
    losses[nn::anchor] += nn::anchor_loss(centres.z, start_, each(nn::anchor), centres.gradient);
    if (const float weight = each(nn::topology) * trust_ * trust_; weight > 0) {
      losses[nn::topology] += score_links(centres, weight, z_gradient);
    }
    ops::normalise_rows_backward(z_, factors_.data(), z_gradient);
    nets_.encoder.backward(x_, nullptr, z_gradient, work_);
  }

  double pace() const override {
    const auto up_to = [](double value, double full) { return std::min(1.0, value / full); };
    return up_to(static_cast<double>(job_.graph.vertices.total()), recipe_.vertices_for_full_rate) *
           std::lerp(recipe_.rate_without_trust, 1, trust_) *
           std::pow(up_to(reliability_, recipe_.reliability_for_full_rate), 2) *
           up_to(recipe_.epochs_at_full_rate, static_cast<double>(job_.options.epochs));
  }

  views::placement placed() const override { return inputs_.placed(); }

  // Rows get the decoder's unit length as far as the edges are trusted. They are not rescaled after
  // the hop, so their length says how typical and well linked a vertex is, which predicts links.
  void embed(ops::view out) override {
    const ops::view leading = out.column_range(0, dimensions_);
    const ops::view residual = out.column_range(dimensions_, out.columns - dimensions_);
    const auto encode_block = [&](std::size_t first, ops::view z) {
      job_.poll();
      nn::encoder::workspace work;
      ops::matrix x(z.rows, nets_.sizes.attributes);
      inputs_.rows().read(first, 0, x);
      inputs_.rows().read(first, x.columns(), residual.row_range(first, z.rows));
      nets_.encoder.forward(x, nullptr, z, work);
      ops::rescale_rows(z,
                        [&](float length) { return length > 0 ? std::pow(length, -trust_) : 0; });
    };
    inputs_.last_hop(leading, encode_block);
    // A stated trust of 0 asks for the attributes alone, which may well repeat.
    if (inputs_.sizes().structure > 0 && placed().known > 0 && job_.options.trust != 0) {
      check_not_collapsed(job_.graph, out);
    }
  }

 private:
  // The first centres play the game, and the first quarter are the decoder's negatives.
  std::size_t game_size() const {
    const double wanted = std::ceil(recipe_.game_share * static_cast<double>(size_));
    return std::clamp<std::size_t>(static_cast<std::size_t>(wanted), 1, size_ / 2);
  }
  std::size_t negatives() const { return ops::ceil_div(size_, 4); }

  // The rows of this rank's slots that are below `slot`.
  ops::view below(std::size_t slot, ops::view rows) const {
    return rows.row_range(0, sample_.slots_below(slot));
  }

  ops::matrix draw_latent(std::uint64_t epoch) const {
    if (job_.options.latent == latent_kind::modes) {
      return nn::nearest_modes(game_z_, slot_z_.row_range(0, size_));
    }
    ops::matrix noise(game_size(), dimensions_);
    ops::random_stream(job_.options.seed, "noise", epoch).fill_gaussian(noise);
    return ops::gathered(noise, std::span(sample_.slots).first(game_z_.rows()));
  }

  double score_links(nn::rows_with_gradient centres, float weight, ops::view z_gradient) {
    std::vector<std::uint32_t> partner_slots(sample_.slots.begin(),
                                             sample_.slots.begin() + centres.z.rows);
    for (std::uint32_t& slot : partner_slots) slot += static_cast<std::uint32_t>(size_);
    const ops::matrix partners = ops::gathered(slot_z_, partner_slots);
    ops::matrix partner_gradient = zeros_like(partners);
    ops::matrix slot_gradient = zeros_like(slot_z_);
    const double loss = nets_.decoder.topology_loss(
        centres, {partners, partner_gradient},
        {slot_z_.row_range(0, negatives()), slot_gradient.row_range(0, negatives())}, weight);

    ops::scatter_add_rows(partner_gradient, partner_slots, slot_gradient);
    job_.graph.ranks().sum(slot_gradient);
    ops::add(1, ops::gathered(slot_gradient, sample_.slots), z_gradient);
    return loss;
  }

  const job& job_;
  views::encoder_inputs inputs_;
  nn::networks& nets_;
  const views::recipe& recipe_;
  float trust_;
  float reliability_;
  std::size_t size_;
  std::size_t dimensions_;
  views::sample sample_;

  ops::matrix x_, z_;  // A row for each of this rank's slots.
  std::vector<float> factors_;
  nn::encoder::workspace work_;
  ops::matrix slot_z_;                                  // A row for each slot of every rank.
  ops::matrix start_;                                   // A row for each of this rank's centres.
  ops::matrix real_, latent_, game_z_, game_gradient_;  // For those of them that play the game.
};

}  // namespace

std::unique_ptr<regime> sampled_regime(const job& work, state& model) {
  if (model.preparation) return std::make_unique<sampled_batch>(work, model, nullptr);

  const auto unfitted = std::make_shared<views::preparation>();
  unfitted->recipe = views::recipe::for_graph(work.graph.vertices.total());
  unfitted->tables = views::types_with_tables(work.attributes).size();
  unfitted->fingerprint = work.fingerprint();
  unfitted->unit_weight = views::median_weight(work.graph);
  views::allocate(*unfitted, work.options, model.columns);

  nn::networks& nets = model.networks =
      random_networks(work.options, unfitted->recipe, model.columns);
  nets.encoder.start_as_identity();
  nets.decoder.bias.value(0, 0) = -nn::sampled_decoder::temperature * starting_cosine;
  ops::scale(starting_forgery, nets.generator.network.layers.back().weight.value);
  model.preparation = unfitted;
  return std::make_unique<sampled_batch>(work, model, unfitted.get());
}

}  // namespace amil::training
