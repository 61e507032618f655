// What subspace iteration has learnt of its operator's eigenvalues, and the Chebyshev filter that
// suits them. The filter is a product of shifted hops, so it needs no second matrix.
#pragma once

#include <span>
#include <vector>

#include "ops/graph/propagation.hpp"

namespace amil::views {

class spectrum {
 public:
  // Begins with the bulk of eigenvalues that a random graph with these degrees has.
  spectrum(const ops::graph& g, ops::propagation& s, std::span<const std::uint32_t> sample);

  // The shifts of the next round's hops, which damp the eigenvalues that are not wanted.
  std::vector<float> filter_roots(std::size_t most) const;
  // Keeps the strongest signal at its size.
  float gain_for(float root) const { return static_cast<float>(1 / (top_ - root)); }

  // Rayleigh-Ritz, from sampled rows before and after the round's last hop.
  void learn(const ops::matrix& before, const ops::matrix& after, float root);

  // Whether the leading signals stand clear of the bulk, and no more are coming: a gap has opened
  // below them, or the last round added little.
  bool has_settled() const { return settled_; }
  // From the rows to the signals, each weighted as smoothing would.
  const ops::matrix& smoothest_signals() const { return signals_; }

 private:
  const ops::ranks& team_;
  double bulk_edge_;
  double low_;  // The interval to damp.
  double high_;
  double top_;  // The largest eigenvalue.
  double energy_ = 0;
  bool settled_ = false;
  ops::matrix signals_;
};

}  // namespace amil::views
