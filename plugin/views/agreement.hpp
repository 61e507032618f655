// How much a vertex's neighbours know of its attributes, measured without labels.
//
// Call r the share of a leading axis of P that is signal: the reliability of a vertex's own
// attributes. The squared correlation of a vertex with its neighbours' sum is r times the
// reliability of that sum. So correlation² / r² compares what the neighbours know of a vertex with
// what its own attributes know, whatever the noise and the degree.
#pragma once

#include "ops/dense/column_summary.hpp"
#include "ops/dense/row_store.hpp"
#include "plugin/views/job.hpp"

namespace amil::views {

// Works on a sample of the vertices that have both attributes and neighbours.
class agreement_meter {
 public:
  // `p` has zeros for a vertex without attributes.
  agreement_meter(const job& work, const ops::row_store& p, std::size_t columns);

  const std::vector<std::uint32_t>& rows() const { return rows_; }

  // A low-side estimate of r that needs no redundant columns, and so suits a narrow table.
  double reliability_by_walks(const ops::row_store& p) const;
  // The mean squared correlation with `others`, the same rows after hops, less what chance could
  // explain. A walk that ends where it began, with the given weights, is left out.
  double evidence(ops::matrix others, std::vector<float> returns) const;

 private:
  ops::column_summary summarise(ops::const_view x) const;
  std::pair<double, double> walk_correlations(const ops::csr& chosen, const ops::matrix& neighbours,
                                              std::size_t axis) const;

  const ops::graph& graph_;
  std::vector<std::uint32_t> rows_;
  std::size_t axes_;
  ops::matrix own_;
  ops::column_summary summary_;
};

}  // namespace amil::views
