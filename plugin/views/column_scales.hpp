// Chooses how each column is put on a common scale.
//
// A column that is mostly zero counts something, such as a word, and gets TF-IDF. Any other is a
// measurement: it gets a logarithm if it is skewed, is held within fences, and is standardised.
// All of it goes by medians and quartiles, which outliers and sentinels cannot move.
#pragma once

#include "plugin/views/job.hpp"
#include "plugin/views/preparation.hpp"

namespace amil::views {

void fit_column_scales(const job& work, preparation& prepared);

}  // namespace amil::views
