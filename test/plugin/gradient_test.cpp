// Each loss term alone, against finite differences in every entry of every parameter.
#include "ops/dense/rows.hpp"
#include "plugin/input/input_checks.hpp"
#include "plugin/training/regime.hpp"
#include "test/plugin/planted.hpp"
#include "test/support/reference.hpp"

using namespace amil;
using namespace amil::test;

namespace {

// The parameters that a term trains. For all others its gradient must be zero.
bool trains(nn::term which, const std::string& name, bool sampled) {
  switch (which) {
    case nn::generator_attribute:
    case nn::generator_pair:
      return name.starts_with("generator");
    case nn::discriminator_attribute:
      return name.starts_with("attribute_discriminator");
    case nn::discriminator_pair:
      return name.starts_with("pair_discriminator");
    default:
      return name.starts_with("encoder") ||
             (which == nn::topology && sampled && name.starts_with("decoder"));
  }
}

class one_step {
 public:
  one_step(const planted& g, const options& given)
      : graph_{input::checked_graph(g.arcs())},
        given_attributes_(g.attributes()),
        attributes_(&given_attributes_, graph_.vertices),
        job_{graph_, attributes_, resolve(given), [] {}} {
    state_.columns = g.columns;
    regime_ = sampled() ? training::sampled_regime(job_, state_)
                        : training::full_batch_regime(job_, state_);
    // Away from the start, where the anchor is at its minimum and many units sit on a kink.
    unsigned seed = 0;
    for_each_parameter(state_.networks, [&](const nn::parameter_info& info, ops::parameter& p) {
      ops::add(1, random_matrix(info.rows, info.columns, ++seed, 0.3F), p.value);
    });
    regime_->begin(1);
  }

  void check(nn::term which) {
    loss(which);
    const nn::networks analytic = state_.networks;
    std::vector<reference> gradients;
    for_each_parameter(
        analytic, [&](auto&&, const ops::parameter& p) { gradients.emplace_back(p.gradient); });
    auto gradient = gradients.begin();
    for_each_parameter(state_.networks, [&](const nn::parameter_info& info, ops::parameter& p) {
      reference expected(info.rows, info.columns);
      if (trains(which, info.name, sampled())) {
        expected.update([&](double, auto i, auto j) {
          const auto miss = [&](double slope) { return std::abs(slope - (*gradient)(i, j)); };
          const auto best_at = [&](float step) {
            return std::ranges::min(slopes(which, p.value(i, j), step), {}, miss);
          };
          // A long step may cross a kink on either side, and a short one shows the rounding.
          return std::ranges::min(best_at(0x1p-9F), best_at(0x1p-12F), {}, miss);
        });
        BOOST_TEST(std::ranges::count(expected.values, 0) < std::ssize(expected.values),
                   info.name << " is dead");
      }
      const double error = relative_error(*gradient++, expected);
      BOOST_TEST(error < 0.01,
                 nn::term_names[which] << " at " << info.name << " is off by " << error);
    });
  }

 private:
  static training::settings resolve(const options& given) {
    training::option_set set;
    for (const setting& each : given.settings) set.set(each.name, each.value);
    return set.resolve();
  }

  bool sampled() const { return job_.options.encoder == training::encoder_kind::spectral; }

  double loss(nn::term which) {
    for_each_parameter(state_.networks,
                       [](auto&&, ops::parameter& p) { ops::fill(p.gradient, 0); });
    nn::per_term weights{};
    nn::per_term losses{};
    weights[which] = 0.7;
    nn::game game(state_.networks, weights, static_cast<float>(job_.options.label_smoothing),
                  job_.poll);
    regime_->encode();
    game.discriminators_turn(regime_->game_rows(), losses);
    game.players_turn(regime_->game_rows(), losses);
    regime_->finish(weights, losses);
    return losses[which];
  }

  // Central, forward and backward. Where a step crosses one of ReLU's kinks, only one is right.
  std::array<double, 3> slopes(nn::term which, float& value, float step) {
    const double here = loss(which);
    const float centre = std::exchange(value, value + step);
    const double above = loss(which);
    value = centre - step;
    const double below = loss(which);
    value = centre;
    return {(above - below) / (2 * step), (above - here) / step, (here - below) / step};
  }

  amil_graph graph_;
  amil_attributes given_attributes_;
  input::attribute_table attributes_;
  training::job job_;
  training::state state_;
  std::unique_ptr<training::regime> regime_;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(gradients)

BOOST_AUTO_TEST_CASE(of_the_paper_preset_match_finite_differences_on_sparse_and_dense_attributes) {
  for (const bool words : {false, true}) {
    one_step step(planted({.vertices = 17, .columns = 9, .degree = 3, .words = words}),
                  {{"preset", "paper"}, {"dimensions", 3}, {"width", 7}});
    for (std::size_t term = 0; term < nn::term_count; ++term) {
      if (term != nn::anchor) step.check(nn::term(term));
    }
  }
}

BOOST_AUTO_TEST_CASE(of_the_default_preset_match_finite_differences) {
  one_step step(planted({.vertices = 23, .columns = 4, .degree = 3}),
                {{"dimensions", 3}, {"width", 7}, {"batch_size", 16}, {"trust", 0.8}});
  for (std::size_t term = 0; term < nn::term_count; ++term) step.check(nn::term(term));
}

BOOST_AUTO_TEST_SUITE_END()
