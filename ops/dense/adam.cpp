#include "ops/dense/adam.hpp"

#include <cmath>

#include "ops/runtime/parallel.hpp"
#include "ops/simd/kernels.hpp"

namespace amil::ops {

void adam::step(parameter& p, std::uint64_t number) const {
  const double correction1 = 1 - std::pow(beta1, number);
  const double root_correction2 = std::sqrt(1 - std::pow(beta2, number));
  const adam_step folded{static_cast<float>(beta1), static_cast<float>(beta2),
                         static_cast<float>(rate * root_correction2 / correction1),
                         static_cast<float>(epsilon * root_correction2)};
  parallel_blocks(
      p.value.rows(), rows_per_block(p.value.columns()), [&](std::size_t first, std::size_t count) {
        simd().adam(folded, p.value.row_range(first, count), p.gradient.row_range(first, count),
                    p.moment1.row_range(first, count), p.moment2.row_range(first, count));
      });
}

}  // namespace amil::ops
