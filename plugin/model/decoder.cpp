#include "plugin/model/decoder.hpp"

#include <vector>

#include "ops/dense/dense.hpp"
#include "ops/dense/rows.hpp"
#include "ops/graph/topology_loss.hpp"
#include "ops/sparse/sparse.hpp"

namespace amil::nn {

double exact_topology_loss(const ops::graph& g, ops::const_view z, float weight,
                           ops::view z_gradient, const std::function<void()>& poll) {
  const std::uint64_t n = g.vertices.total();
  const std::uint64_t linked = 2 * g.edges + n;
  const auto each_of = [&](std::uint64_t pairs) {
    return pairs > 0 ? weight / (2 * static_cast<float>(pairs)) : 0;
  };
  return ops::all_pairs_loss(g, z, {each_of(linked), each_of(n * n - linked)}, z_gradient, poll);
}

double sampled_decoder::topology_loss(rows_with_gradient centres, rows_with_gradient partners,
                                      rows_with_gradient negatives, float weight) {
  // Turns cosines into the gradient at them.
  const auto score = [&](ops::matrix& cosines, float truth) {
    ops::scale(temperature, cosines);
    ops::add_to_rows(std::vector(cosines.columns(), bias.value(0, 0)).data(), cosines);
    const double loss =
        ops::logistic_loss(cosines, truth, weight / static_cast<float>(cosines.columns()));
    bias.gradient(0, 0) += static_cast<float>(ops::sum(cosines));
    ops::scale(temperature, cosines);
    return loss;
  };

  ops::matrix linked(centres.z.rows, 1);
  ops::dot_rows(centres.z, partners.z, linked.row(0));
  double loss = score(linked, 1);
  ops::add_scaled_rows(linked.row(0), partners.z, centres.gradient);
  ops::add_scaled_rows(linked.row(0), centres.z, partners.gradient);

  ops::matrix unlinked(centres.z.rows, negatives.z.rows);
  ops::multiply(centres.z, ops::transposed(negatives.z), unlinked);
  loss += score(unlinked, 0);
  ops::multiply(unlinked, negatives.z, centres.gradient, {.into = ops::store::add});
  ops::add_transposed_product(unlinked, centres.z, negatives.gradient);
  return loss;
}

}  // namespace amil::nn
