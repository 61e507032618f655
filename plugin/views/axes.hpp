// From the three views to the embedding's axes. What is kept and what dominates are two questions.
//
// The leading axes are the principal ones of the views, each weighted as it was judged. They set
// distances, and so clusters. The residual axes keep what those leave out of every view. They are
// short, so distances hardly notice them, but a classifier finds what the weights got wrong.
#pragma once

#include "plugin/views/job.hpp"
#include "plugin/views/preparation.hpp"

namespace amil::views {

// Some vertices' views side by side, in the order in which the model's maps read them.
class view_block {
 public:
  view_block(const view_sizes& sizes, std::size_t rows)
      : n_(sizes), values_(rows, n_.views() + n_.inputs + n_.residual) {}

  ops::view blend() { return values_.column_range(0, n_.components); }
  ops::view structure() { return after(blend(), n_.structure); }
  ops::view own() { return after(structure(), n_.kept); }
  ops::view neighbourhood() { return after(own(), n_.kept); }
  ops::view inputs() { return after(neighbourhood(), n_.inputs); }
  ops::view residual() { return after(inputs(), n_.residual); }

  ops::view views() { return values_.column_range(0, n_.views()); }
  ops::view input_sources() { return values_.column_range(0, n_.components + n_.structure); }
  ops::view residual_sources() { return after(blend(), n_.structure + 2 * n_.kept + n_.leading); }
  ops::view results() { return after(neighbourhood(), n_.inputs + n_.residual); }
  const view_sizes& sizes() const { return n_; }

 private:
  static ops::view after(ops::view x, std::size_t count) {
    return x.column_range(x.columns, count);
  }

  view_sizes n_;
  ops::matrix values_;
};

// own = unit(own weight · own + agreement · neighbourhood). A vertex without a
// row of its own takes its neighbours'. The neighbourhood, of unit rows, may have fewer columns.
void blend_views(double weight, const judgement& judged, ops::view own,
                 ops::const_view neighbourhood);

// Estimates the maps from a sample. read(first, block) fills in the views of some of its rows.
using view_reader = std::function<void(std::size_t, view_block&)>;
void fit_axes(const job& work, std::size_t rows, const view_reader& read, preparation& prepared);
// Reads the views, and writes the results.
void apply_axes(const preparation& prepared, view_block& block);

}  // namespace amil::views
