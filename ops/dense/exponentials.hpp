// Exponentials of values that are not positive, which cannot overflow.
#pragma once

#include <span>

#include "ops/dense/matrix.hpp"

namespace amil::ops {

// x(i, j) = exp(x(i, j) + offsets[i]), on the calling thread.
void exponentiate(view x, const float* offsets);

// Turns logits into chances, and returns the logarithm of the sum of their exponentials.
float softmax(std::span<float> logits);

}  // namespace amil::ops
