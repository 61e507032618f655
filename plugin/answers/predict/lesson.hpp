// What the classifiers learn from in one round: some of the known labels, for some of the classes.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "ops/dense/matrix.hpp"

namespace amil::answers::labels {

struct lesson {
  bool is_hidden(std::size_t position) const { return position - first_hidden < hidden; }

  // Takes their mean off the rows that are not hidden, and returns it. The others become zeros.
  std::vector<float> centre(ops::matrix& rows) const;

  // The run of the known vertices that is held out.
  std::size_t first_hidden = 0;
  std::size_t hidden = 0;
  // A row for each known vertex, with 1 in its class's column, and all zeros if it is hidden.
  // The last column stands for any class.
  ops::matrix labels;
  std::vector<float> shares;  // The mean of the rows that are not hidden.
  ops::matrix targets;        // Those rows, less that mean.
};

// Writes a row of scores for each vertex, with a column for each of the lesson's. A score is about
// the chance of that class. Safe from several threads.
using scorer = std::function<void(std::span<const std::uint32_t> vertices, ops::view scores)>;

}  // namespace amil::answers::labels
