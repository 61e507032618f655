// The labels of the vertices that have none.
#pragma once

#include <amil/c/predict.h>

#include "plugin/answers/predict/classes.hpp"
#include "plugin/answers/subject.hpp"

namespace amil::answers::labels {

// Fills the prediction's arrays, and returns the accuracy to expect.
double predict_labels(const subject& about, const label_classes& classes,
                      const amil_prediction& out);

}  // namespace amil::answers::labels
