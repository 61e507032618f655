// Every constant of the default preset, with its reason. docs/method.md tells the whole story.
#pragma once

#include <cstddef>
#include <cstdint>

namespace amil::views {

// What applying a model, or training it further, depends on. A model keeps its own, so that no
// later default can change it.
struct recipe {
  // In a small graph, the noise of sampling spreads the signal over many axes. In a large one it
  // stays in the leading few, and the time goes into reading rows.
  static constexpr recipe for_graph(std::uint64_t vertices) {
    recipe chosen;
    chosen.packed_hops = chosen.stops_early = vertices > 1 << 16;
    if (vertices <= 1 << 18) return chosen;
    chosen.components = chosen.neighbourhood = chosen.inputs = 64;
    return chosen;
  }

  // Widths. Each grows to the embedding's, if that is larger.
  std::uint64_t components = 192;     // Of the attributes: enough for a vocabulary's topics.
  std::uint64_t neighbourhood = 192;  // The components that take hops.
  std::uint64_t structure = 64;       // The graph's smoothest signals.
  std::uint64_t inputs = 128;         // Of the encoder.
  // The share of the embedding that keeps what its leading axes leave out.
  double residual_share = 0.25;

  // Weights count by their logarithm, or one large weight would be all of a vertex's edges.
  bool logarithmic_weights = true;

  // Added to each degree, in mean degrees, so that small components cannot take the leading
  // signals (Qin and Rohe, 2013).
  double regulariser = 0.2;
  bool accelerated = true;            // Chebyshev filters, in place of plain hops.
  std::uint64_t iteration_hops = 40;  // A sparse graph needs them all. A dense one settles sooner.
  // Start from the neighbourhood, and stop as soon as the leading signals have settled.
  bool stops_early = false;
  bool packed_hops = false;          // A byte for each number that a hop reads.
  std::uint64_t smoothing_hops = 3;  // They mend the rows of vertices with few edges.

  // A vertex's own row beside its neighbourhood's, at full reliability.
  double own_attributes = 2;
  double own_structure = 0;

  // Hubs come out of the last hop long, and would be outliers.
  double longest_embedding = 1.5;

  // Adam moves at its rate however little there is to learn, so the encoder slows down on small
  // graphs, which it soon learns by heart, on untrusted edges, and on noisy inputs.
  double vertices_for_full_rate = 5000;
  double rate_without_trust = 0.2;
  double reliability_for_full_rate = 0.6;
  double epochs_at_full_rate = 20;  // More epochs are finer steps, not a longer walk.
  bool decoder_at_generator_rate = false;
  double game_share = 0.25;  // Of a batch. More players cost time, and gain nothing.
};

// Calls visit(name, constant).
template <class Recipe, class Visit>
void for_each_constant(Recipe& r, Visit visit) {
  visit("components", r.components);
  visit("neighbourhood", r.neighbourhood);
  visit("structure", r.structure);
  visit("inputs", r.inputs);
  visit("residual_share", r.residual_share);
  visit("logarithmic_weights", r.logarithmic_weights);
  visit("regulariser", r.regulariser);
  visit("accelerated", r.accelerated);
  visit("iteration_hops", r.iteration_hops);
  visit("stops_early", r.stops_early);
  visit("packed_hops", r.packed_hops);
  visit("smoothing_hops", r.smoothing_hops);
  visit("own_attributes", r.own_attributes);
  visit("own_structure", r.own_structure);
  visit("longest_embedding", r.longest_embedding);
  visit("vertices_for_full_rate", r.vertices_for_full_rate);
  visit("rate_without_trust", r.rate_without_trust);
  visit("reliability_for_full_rate", r.reliability_for_full_rate);
  visit("epochs_at_full_rate", r.epochs_at_full_rate);
  visit("decoder_at_generator_rate", r.decoder_at_generator_rate);
  visit("game_share", r.game_share);
}

// What only fitting depends on. A model keeps the results.
namespace fitting {

// Columns.
constexpr float fence_deviations = 4;  // Normal data passes that fence once in 16,000 values.
constexpr float skewed_quartiles = 2;  // An upper quartile this much wider calls for a logarithm.
constexpr float largest_count = 15;    // In medians. Its logarithm is four times the median's.
constexpr double widest_range = 8;     // In deviations, so that a rare value cannot fill its row.
// Beside other columns, text or a vector weighs as much as this many numbers at most. Its
// strongest topics then vary about as much as one number does.
constexpr double widest_column = 64;
constexpr double terms_per_number = 4;
// Among a few flags all zeros is a value like any other. Among more it is a placeholder.
constexpr double non_zeros_beyond_flags = 3;

// A randomised PCA gets its last axes wrong, so it looks for more than a large graph keeps.
constexpr std::size_t fewest_components = 128;

// Judging the views.
constexpr std::size_t leading_axes = 8;
constexpr double standard_errors = 2;  // What chance may explain.
// A tiny graph cannot show anything, so its views count as middling. That fades as the square of
// (these vertices / (these + the tested ones)).
constexpr double imagined_vertices = 2;
constexpr double middling_reliability = 0.3;
constexpr double least_reliability = 0.06;  // Keeps the agreement finite for pure noise.
// Neighbours that know half of what the attributes do earn full agreement. The better the
// attributes, the more the edges have to prove.
constexpr double agreement_per_evidence = 2;
constexpr double doubt_per_reliability = 0.3;
// The structure claims its reliability, and more as far as neighbours know a vertex better than its
// attributes do. The attributes claim odds · coverage · r⁴, which ties at an r of 0.2 to 0.3.
constexpr double claim_per_agreement = 2;
constexpr double attribute_odds = 400;
constexpr double least_attribute_claim =
    0.02;  // A lone column shows nothing, yet beats random edges.
// With fewer, most neighbours have nothing to compare, and agreement shows at two hops.
constexpr double full_coverage = 0.75;

// Axes.
// Hops damp the noisy axes. As far as neighbours disagree, this power of each axis's variance does.
constexpr double damping_power = 0.6;
constexpr double structure_rank = 10;  // The effective rank that its spectrum is sharpened to.
constexpr double sharpest_power = 4;
constexpr float shortest_axis = 0.05F;  // Distances hardly notice it, but a classifier does.
// With less, its axes would be taken for rounding, though the attributes leave dimensions unused.
constexpr double least_structure_share = 0.01;
constexpr double least_claim = 0.03;  // On the residual axes, of a view that shows nothing.
constexpr double neighbourhood_claim = 0.3;
constexpr double structure_claim = 0.6;

}  // namespace fitting

}  // namespace amil::views
