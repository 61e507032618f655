#include "plugin/model/game.hpp"

#include <algorithm>

#include "ops/dense/rows.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::nn {
namespace {

// Fake attributes are dense, so only so many are kept for the players' turn. The rest are made
// anew.
constexpr std::size_t kept_floats = std::size_t{48} << 20;
constexpr std::size_t longest_batch = 4096;

std::size_t floats_per_fake(const network_sizes& sizes) {
  return sizes.attributes + 2 * sizes.width;
}

struct batching {
  batching(const network_sizes& sizes, std::size_t rows) {
    const std::size_t fit = std::max<std::size_t>(1, kept_floats / floats_per_fake(sizes));
    const std::size_t longest = std::min(longest_batch, ops::ceil_div(fit, 2));
    count = ops::ceil_div(rows, longest);
    size = count > 0 ? ops::ceil_div(rows, count) : 1;
    kept = std::min(count, fit / size);
  }

  std::size_t count;
  std::size_t size;
  std::size_t kept;
};

}  // namespace

std::size_t game::floats_needed(const network_sizes& sizes, std::size_t rows) {
  const batching batches(sizes, rows);
  const std::size_t fakes = std::min(batches.count, batches.kept + 1) + 1;  // One is a gradient.
  return batches.size * (fakes * floats_per_fake(sizes) + 8 * sizes.width);
}

float game::weight(term which, const game_rows& rows) const {
  return static_cast<float>(weights_[which] / static_cast<double>(rows.total));
}

template <class Turn>
void game::for_each_batch(const game_rows& rows, bool first_turn, Turn turn) {
  const batching batches(nets_.sizes, rows.z.rows);
  fakes_.resize(std::max(fakes_.size(), batches.kept + 1));
  for (std::size_t first = 0, b = 0; first < rows.z.rows; first += batches.size, ++b) {
    poll_();
    const std::size_t count = std::min(batches.size, rows.z.rows - first);
    const game_rows batch{rows.real.row_range(first, count),
                          rows.z.row_range(first, count),
                          rows.latent.row_range(first, count),
                          rows.z_gradient.row_range(first, count),
                          rows.space,
                          rows.total};
    generator::fakes& fakes = fakes_[std::min(b, batches.kept)];
    if (first_turn || b >= batches.kept) nets_.generator.forward(batch.latent, batch.space, fakes);
    turn(batch, fakes);
  }
}

void game::discriminators_turn(const game_rows& rows, per_term& losses) {
  for_each_batch(rows, true, [&](const game_rows& batch, const generator::fakes& fakes) {
    const auto train_d_nsg = [&] {
      if (weights_[discriminator_attribute] == 0) return;
      discriminator& d_nsg = nets_.attribute_discriminator;
      const float each = weight(discriminator_attribute, batch);
      losses[discriminator_attribute] += d_nsg.learn({batch.real}, as_real, each, attribute_pass_);
      losses[discriminator_attribute] +=
          d_nsg.learn({fakes.attributes()}, as_fake, each, attribute_pass_);
    };
    const auto train_d = [&] {
      discriminator& d = nets_.mutual_information_discriminator;
      const float each = weight(discriminator_pair, batch);
      losses[discriminator_pair] += d.learn({batch.real, batch.z}, as_real - label_smoothing_, each,
                                            mutual_information_pass_);
      losses[discriminator_pair] +=
          d.learn({fakes.attributes(), batch.latent}, as_fake + label_smoothing_, each,
                  mutual_information_pass_);
    };
    ops::parallel_invoke({train_d_nsg, train_d});
  });
}

void game::players_turn(const game_rows& rows, per_term& losses) {
  const discriminator& d_nsg = nets_.attribute_discriminator;
  const discriminator& d = nets_.mutual_information_discriminator;
  for_each_batch(rows, false, [&](const game_rows& batch, const generator::fakes& fakes) {
    ops::matrix& fake_gradient = generator_gradient_.output;
    fake_gradient.reshape(batch.z.rows, nets_.sizes.attributes);
    ops::fill(fake_gradient, 0);
    const auto fool_d_nsg = [&] {
      if (weights_[generator_attribute] == 0) return;
      losses[generator_attribute] += d_nsg.forward(
          {fakes.attributes()}, as_real, weight(generator_attribute, batch), attribute_pass_);
      d_nsg.backward_to_input(attribute_pass_, 0, fake_gradient);
    };
    const auto fool_d = [&] {
      losses[generator_pair] += d.forward({fakes.attributes(), batch.latent}, as_real,
                                          weight(generator_pair, batch), mutual_information_pass_);
    };
    ops::parallel_invoke({fool_d_nsg, fool_d});

    const auto train_generator = [&] {
      d.backward_to_input(mutual_information_pass_, 0, fake_gradient);
      nets_.generator.backward(batch.latent, batch.space, fakes, generator_gradient_);
    };
    const auto train_encoder = [&] {
      discriminator::pass& found = attribute_pass_;  // Free by now.
      losses[encoder_pair] +=
          d.forward({batch.real, batch.z}, as_fake, weight(encoder_pair, batch), found);
      d.backward_to_input(found, nets_.sizes.attributes, batch.z_gradient);
    };
    ops::parallel_invoke({train_generator, train_encoder});
  });
}

}  // namespace amil::nn
