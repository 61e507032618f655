#include "ops/dense/exponentials.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ops/simd/kernels.hpp"

namespace amil::ops {

void exponentiate(view x, const float* offsets) { simd().exponentiate(x, offsets); }

float softmax(std::span<float> logits) {
  const float shift = -std::ranges::max(logits);
  exponentiate({logits.data(), 1, logits.size()}, &shift);
  const float sum = std::reduce(logits.begin(), logits.end());
  for (float& each : logits) each /= sum;
  return std::log(sum) - shift;
}

}  // namespace amil::ops
