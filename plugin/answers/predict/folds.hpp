// The known vertices fold after fold, with each class spread evenly over the folds.
#pragma once

#include <cstdint>

#include "ops/points/points.hpp"
#include "plugin/answers/predict/classes.hpp"

namespace amil::answers::labels {

struct folded_labels {
  folded_labels(const label_classes& classes, bool graph_is_large, std::uint64_t seed);

  ops::grouping folds;
  std::size_t used = 0;  // How many of them are held out in turn.
};

}  // namespace amil::answers::labels
