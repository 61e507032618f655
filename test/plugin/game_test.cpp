// The game's losses, against arithmetic done by hand, so that a flipped label fails.
#include "plugin/model/game.hpp"

#include "ops/dense/rows.hpp"
#include "plugin/training/state.hpp"
#include "test/plugin/planted.hpp"

using namespace amil;

BOOST_AUTO_TEST_SUITE(the_game)

BOOST_AUTO_TEST_CASE(each_loss_is_the_cross_entropy_that_its_equation_states) {
  training::option_set given;
  given.set("preset", "paper");
  given.set("dimensions", "1");
  given.set("width", "1");
  nn::networks nets = training::random_networks(given.resolve(), {}, 1);
  for_each_parameter(nets, [](auto&&, ops::parameter& p) { ops::fill(p.value, 0); });
  // The generator gives x′ = sigmoid(0) = 1/2. The attribute discriminator's logit is x, and the
  // other's is x + z.
  for (nn::discriminator* each :
       {&nets.attribute_discriminator, &nets.mutual_information_discriminator}) {
    for (nn::perceptron::layer& layer : each->network.layers) ops::fill(layer.weight.value, 1);
  }
  const float x = 1;
  const float z = 2;
  const float latent = 0.25F;
  const float span = 1;
  float z_gradient = 0;
  const nn::game_rows rows{ops::const_view{&x, 1, 1}, {&z, 1, 1},       {&latent, 1, 1},
                           {&z_gradient, 1, 1},       {.spans = &span}, 1};

  nn::per_term weights{};
  weights.fill(1);
  nn::per_term losses{};
  nn::game game(nets, weights, 0.1F, [] {});
  game.discriminators_turn(rows, losses);
  game.players_turn(rows, losses);

  const auto as_real = [](double logit) { return std::log(1 + std::exp(-logit)); };
  const auto as_fake = [](double logit) { return std::log(1 + std::exp(logit)); };
  nn::per_term expected{};
  expected[nn::discriminator_attribute] = as_real(1) + as_fake(0.5);
  expected[nn::discriminator_pair] =
      0.9 * as_real(3) + 0.1 * as_fake(3) + 0.9 * as_fake(0.75) + 0.1 * as_real(0.75);
  expected[nn::generator_attribute] = as_real(0.5);
  expected[nn::generator_pair] = as_real(0.75);
  expected[nn::encoder_pair] = as_fake(3);
  for (std::size_t term = 0; term < nn::term_count; ++term) {
    BOOST_TEST(std::abs(losses[term] - expected[term]) < 1e-5, nn::term_names[term]);
  }
  BOOST_TEST(std::abs(z_gradient - 1 / (1 + std::exp(-3.0))) < 1e-5);
}

BOOST_AUTO_TEST_SUITE_END()
