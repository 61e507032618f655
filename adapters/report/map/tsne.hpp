// t-SNE (van der Maaten and Hinton, 2008) with scikit-learn's defaults: perplexity 30, a start
// from the principal axes, and 1,000 steps of which 250 are exaggerated.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "adapters/report/map/drawing.hpp"
#include "ops/dense/matrix.hpp"

namespace amil::report {

// Hears the share that is done, on the calling thread. It may throw to stop the work.
using progress_listener = std::function<void(double)>;

// Time is quadratic in the rows: sample first.
std::vector<point> tsne(ops::const_view points, std::uint64_t seed,
                        const progress_listener& on_progress = {});

}  // namespace amil::report
