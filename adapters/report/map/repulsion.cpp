// Highway includes this file once for each instruction set.
#include "adapters/report/map/repulsion.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adapters/report/map/repulsion.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h:
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace amil::report::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Each lane owns a point and meets all others in turn, so no sum crosses lanes.
void repel_block(ops::const_view positions, std::size_t points, std::size_t first, ops::view sums) {
  const hn::ScalableTag<float> d;
  const float* xs = positions.row(0);
  const float* ys = positions.row(1);
  const auto one = hn::Set(d, 1);
  for (std::size_t i = first; i < first + repulsion_block; i += hn::Lanes(d)) {
    const auto x = hn::LoadU(d, xs + i);
    const auto y = hn::LoadU(d, ys + i);
    auto push_x = hn::Zero(d);
    auto push_y = hn::Zero(d);
    auto total = hn::Zero(d);
    for (std::size_t j = 0; j < points; ++j) {
      const auto dx = hn::Sub(x, hn::Set(d, xs[j]));
      const auto dy = hn::Sub(y, hn::Set(d, ys[j]));
      const auto q = hn::Div(one, hn::MulAdd(dx, dx, hn::MulAdd(dy, dy, one)));
      const auto squared = hn::Mul(q, q);
      push_x = hn::MulAdd(squared, dx, push_x);
      push_y = hn::MulAdd(squared, dy, push_y);
      total = hn::Add(total, q);
    }
    hn::StoreU(push_x, d, sums.row(0) + i);
    hn::StoreU(push_y, d, sums.row(1) + i);
    hn::StoreU(total, d, sums.row(2) + i);
  }
}

}  // namespace amil::report::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace amil::report {

HWY_EXPORT(repel_block);

void sum_repulsion(ops::const_view positions, std::size_t points, std::size_t first,
                   ops::view sums) {
  HWY_DYNAMIC_DISPATCH(repel_block)(positions, points, first, sums);
}

}  // namespace amil::report
#endif
