#include "plugin/answers/predict/lesson.hpp"

#include "ops/dense/rows.hpp"

namespace amil::answers::labels {

std::vector<float> lesson::centre(ops::matrix& rows) const {
  const ops::view unseen = rows.row_range(first_hidden, hidden);
  ops::fill(unseen, 0);
  std::vector<float> mean(rows.columns());
  ops::add_column_sums(rows, mean.data());
  for (float& sum : mean) sum /= static_cast<float>(rows.rows() - hidden);
  const std::vector<float> ones(mean.size(), 1);
  ops::standardise(rows, mean.data(), ones.data(), rows);
  ops::fill(unseen, 0);
  return mean;
}

}  // namespace amil::answers::labels
