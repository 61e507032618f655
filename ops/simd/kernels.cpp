// Highway includes this file once for each instruction set.
#include "ops/simd/kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ops/simd/kernels.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h:
#include <hwy/cache_control.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace amil::ops::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#include "ops/simd/lanes.inc"
// After lanes.inc:
#include "ops/simd/elementwise.inc"
#include "ops/simd/nonlinear.inc"
#include "ops/simd/packed.inc"
// After packed.inc:
#include "ops/simd/row_sums.inc"
#include "ops/simd/selection.inc"

kernels table() {
  return {.fill = fill,
          .blend = blend,
          .standardise = standardise,
          .clamp = clamp,
          .activate = activate,
          .keep_where_positive = keep_where_positive,
          .dot = dot,
          .add_column_sums = add_column_sums,
          .add_column_totals = add_column_totals,
          .all_finite = all_finite,
          .row_lengths = row_lengths,
          .normalise_rows = normalise_rows,
          .bar_below_top = bar_below_top,
          .first_above = first_above,
          .keep_nearest = keep_nearest,
          .exponentiate = exponentiate,
          .squash = squash,
          .squash_backward = squash_backward,
          .softplus = softplus,
          .adam = adam,
          .sum_rows = sum_rows<float>,
          .sum_half_rows = sum_rows<half>,
          .sum_packed_rows = sum_rows<packed>,
          .scale_rows = scale_rows<float, float>,
          .scale_rows_to_half = scale_rows<float, half>,
          .pack_rows = pack_rows,
          .scale_rows_from_half = scale_rows<half, float>,
          .instruction_set = hwy::TargetName(HWY_TARGET)};
}

}  // namespace amil::ops::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace amil::ops {

HWY_EXPORT(table);

const kernels& simd() {
  static const kernels chosen = HWY_DYNAMIC_DISPATCH(table)();
  return chosen;
}

}  // namespace amil::ops
#endif
