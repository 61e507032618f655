// Highway includes this file once for each instruction set.
#include "test/bench/peak_flops.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "test/bench/peak_flops.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h:
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace amil::bench::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using whole_vector = hn::ScalableTag<float>;

double spin(std::size_t rounds) {
  const whole_vector d;
  constexpr std::size_t chains = 12;  // Enough to hide the latency of two FMA units.
  volatile float opaque = 0.5F;
  const auto factor = hn::Set(d, opaque);
  std::array<hn::Vec<whole_vector>, chains> sums;
  for (auto& sum : sums) sum = hn::Set(d, opaque);
  for (std::size_t round = 0; round < rounds; ++round) {
    HWY_UNROLL(12)
    for (auto& sum : sums) sum = hn::MulAdd(sum, factor, factor);
  }
  for (const auto& sum : sums) opaque = hn::GetLane(sum);
  return 2.0 * static_cast<double>(rounds * chains * hn::Lanes(d));
}

}  // namespace amil::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace amil::bench {

HWY_EXPORT(spin);

double spin_multiply_adds(std::size_t rounds) { return HWY_DYNAMIC_DISPATCH(spin)(rounds); }

}  // namespace amil::bench
#endif
