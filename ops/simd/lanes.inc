// The loops that every kernel shares. A body is written once, for any vector width.

using whole_vector = hn::ScalableTag<float>;
using one_lane = hn::CappedTag<float, 1>;

// body(tag, position) over whole vectors, then over what is left.
template <class Body>
HWY_INLINE void for_lanes(std::size_t count, Body body) {
  const std::size_t lanes = hn::Lanes(whole_vector());
  std::size_t j = 0;
  for (; j + lanes <= count; j += lanes) body(whole_vector(), j);
  for (; j < count; ++j) body(one_lane(), j);
}

// x = value(tag, the vector of x, row, column)
template <class Value>
HWY_INLINE void update(view x, Value value) {
  for (std::size_t i = 0; i < x.rows; ++i) {
    float* row = x.row(i);
    for_lanes(x.columns, [=](auto d, std::size_t j) HWY_ATTR {
      hn::StoreU(value(d, hn::LoadU(d, row + j), i, j), d, row + j);
    });
  }
}

template <class D>
HWY_INLINE auto load(D d, const float* from) {
  return hn::LoadU(d, from);
}

template <class D>
HWY_INLINE auto load(D d, const half* from) {
  const hn::Rebind<hwy::float16_t, D> narrow;
  return hn::PromoteTo(d, hn::LoadU(narrow, reinterpret_cast<const hwy::float16_t*>(from)));
}

template <class D>
HWY_INLINE void store(hn::Vec<D> value, D d, float* to) {
  hn::StoreU(value, d, to);
}

template <class D>
HWY_INLINE void store(hn::Vec<D> value, D, half* to) {
  const hn::Rebind<hwy::float16_t, D> narrow;
  hn::StoreU(hn::DemoteTo(narrow, value), narrow, reinterpret_cast<hwy::float16_t*>(to));
}

// What lies `ahead` need not exist.
template <class T>
HWY_INLINE void prefetch(const T* values, std::size_t count, std::size_t ahead = 0) {
  const std::uintptr_t first = reinterpret_cast<std::uintptr_t>(values) + ahead * sizeof(T);
  for (std::size_t at = 0; at < count * sizeof(T); at += cache_line_bytes) {
    __builtin_prefetch(std::bit_cast<const char*>(first + at));
  }
}

template <class D>
HWY_INLINE float lane_sum(D d, hn::Vec<D> value) {
  return hn::GetLane(hn::SumOfLanes(d, value));
}
