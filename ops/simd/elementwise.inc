// Kernels that only add, multiply and compare.

void fill(view x, float value) {
  for (std::size_t i = 0; i < x.rows; ++i) std::fill_n(x.row(i), x.columns, value);
}

void blend(float a, const_view x, float b, view y) {
  update(y, [=](auto d, auto old, std::size_t i, std::size_t j) HWY_ATTR {
    const auto scaled = hn::Set(d, a) * load(d, x.row(i) + j);
    return b == 0 ? scaled : hn::MulAdd(hn::Set(d, b), old, scaled);
  });
}

void standardise(const_view x, const float* centre, const float* factor, view y) {
  update(y, [=](auto d, auto, std::size_t i, std::size_t j) HWY_ATTR {
    return (load(d, x.row(i) + j) - load(d, centre + j)) * load(d, factor + j);
  });
}

void clamp(const float* lows, const float* highs, view x) {
  update(x, [=](auto d, auto value, std::size_t, std::size_t j) HWY_ATTR {
    return hn::Min(hn::Max(value, load(d, lows + j)), load(d, highs + j));
  });
}

void activate(view x, const float* bias, bool relu) {
  update(x, [=](auto d, auto value, std::size_t, std::size_t j) HWY_ATTR {
    if (bias != nullptr) value = value + load(d, bias + j);
    // Unlike Max, this keeps a NaN, so that divergence is seen.
    return relu ? hn::IfThenZeroElse(value < hn::Zero(d), value) : value;
  });
}

void keep_where_positive(const_view gate, view x) {
  update(x, [=](auto d, auto value, std::size_t i, std::size_t j) HWY_ATTR {
    return hn::IfThenElseZero(load(d, gate.row(i) + j) > hn::Zero(d), value);
  });
}

float dot(const float* a, const float* b, std::size_t count) {
  const whole_vector d;
  auto sums = hn::Zero(d);
  std::size_t j = 0;
  for (; j + hn::Lanes(d) <= count; j += hn::Lanes(d)) {
    sums = hn::MulAdd(load(d, a + j), load(d, b + j), sums);
  }
  float sum = lane_sum(d, sums);
  for (; j < count; ++j) sum += a[j] * b[j];
  return sum;
}

void add_column_sums(const_view x, float* sums) {
  for (std::size_t i = 0; i < x.rows; ++i) blend(1, x.row_range(i, 1), 1, {sums, 1, x.columns});
}

// In double precision, where the square of any float is finite.
void add_column_totals(const_view x, const column_totals& totals) {
  const auto add_columns = [&](auto d, std::size_t j) HWY_ATTR {
    const hn::Rebind<float, decltype(d)> narrow;
    auto non_zeros = hn::LoadU(d, totals.non_zeros + j);
    auto sum = hn::LoadU(d, totals.sum + j);
    auto magnitudes = hn::LoadU(d, totals.magnitudes + j);
    auto squares = hn::LoadU(d, totals.squares + j);
    auto minimum = hn::LoadU(d, totals.minimum + j);
    auto maximum = hn::LoadU(d, totals.maximum + j);
    for (std::size_t i = 0; i < x.rows; ++i) {
      const auto value = hn::PromoteTo(d, load(narrow, x.row(i) + j));
      non_zeros = non_zeros + hn::IfThenZeroElse(value == hn::Zero(d), hn::Set(d, 1));
      sum = sum + value;
      magnitudes = magnitudes + hn::Abs(value);
      squares = hn::MulAdd(value, value, squares);
      minimum = hn::Min(minimum, value);
      maximum = hn::Max(maximum, value);
    }
    hn::StoreU(non_zeros, d, totals.non_zeros + j);
    hn::StoreU(sum, d, totals.sum + j);
    hn::StoreU(magnitudes, d, totals.magnitudes + j);
    hn::StoreU(squares, d, totals.squares + j);
    hn::StoreU(minimum, d, totals.minimum + j);
    hn::StoreU(maximum, d, totals.maximum + j);
  };
  const hn::ScalableTag<double> wide;
  std::size_t j = 0;
  for (; j + hn::Lanes(wide) <= x.columns; j += hn::Lanes(wide)) add_columns(wide, j);
  for (; j < x.columns; ++j) add_columns(hn::CappedTag<double, 1>(), j);
}

// Zero times a value is zero, unless the value is not finite.
bool all_finite(const_view x) {
  const whole_vector d;
  bool finite = true;
  for (std::size_t i = 0; i < x.rows; ++i) {
    auto zeros = hn::Zero(d);
    std::size_t j = 0;
    for (; j + hn::Lanes(d) <= x.columns; j += hn::Lanes(d)) {
      zeros = hn::MulAdd(hn::Zero(d), load(d, x.row(i) + j), zeros);
    }
    finite &= hn::AllTrue(d, zeros == hn::Zero(d));
    for (; j < x.columns; ++j) finite &= std::isfinite(x(i, j));
  }
  return finite;
}

template <class Source, class Target>
void scale_rows(basic_view<const Source> x, const float* factors, basic_view<Target> out) {
  constexpr std::size_t rows_ahead = 128 / sizeof(Source);
  for (std::size_t i = 0; i < x.rows; ++i) {
    const float factor = factors != nullptr ? factors[i] : 1;
    // One side is a store that is out of cache. The hardware's prefetcher falls behind, and a
    // panel's gaps throw it off altogether. A thread most often takes the next block next.
    if (x.rows >= rows_ahead) {
      if constexpr (!std::is_same_v<Target, half>)
        prefetch(x.row(i), x.columns, rows_ahead * x.stride);
      if constexpr (!std::is_same_v<Source, half>)
        prefetch(out.row(i), out.columns, rows_ahead * out.stride);
    }
    for_lanes(x.columns, [=](auto d, std::size_t j) HWY_ATTR {
      store(hn::Set(d, factor) * load(d, x.row(i) + j), d, out.row(i) + j);
    });
  }
}

void row_lengths(const_view x, float* lengths) {
  for (std::size_t i = 0; i < x.rows; ++i) lengths[i] = dot(x.row(i), x.row(i), x.columns);
  update({lengths, 1, x.rows},
         [](auto, auto square, std::size_t, std::size_t) HWY_ATTR { return hn::Sqrt(square); });
}

// A row's length is one long chain of steps, so several rows' are found side by side.
void normalise_rows(view x, float length, float* factors) {
  constexpr float negligible = 1e-15F;
  std::array<float, 32> found;
  for (std::size_t first = 0; first < x.rows; first += found.size()) {
    const view rows = x.row_range(first, std::min(found.size(), x.rows - first));
    float* own = factors != nullptr ? factors + first : found.data();
    row_lengths(rows, own);
    update({own, 1, rows.rows}, [=](auto d, auto was, std::size_t, std::size_t) HWY_ATTR {
      // Adding 0 · length turns an overflow into a NaN, where it would have become a row of zeros.
      return hn::IfThenZeroElse(was < hn::Set(d, negligible),
                                hn::Set(d, length) / was + hn::Zero(d) * was);
    });
    scale_rows<float>(rows, own, rows);
  }
}

// Bisects between the extremes. Counting has no branch to mispredict.
float bisected_bar(const float* values, std::size_t count, std::size_t k) {
  const whole_vector d;
  const std::size_t whole = count / hn::Lanes(d) * hn::Lanes(d);
  auto largest = hn::Set(d, -INFINITY);
  auto smallest = hn::Set(d, INFINITY);
  for (std::size_t j = 0; j < whole; j += hn::Lanes(d)) {
    const auto value = load(d, values + j);
    largest = hn::Max(largest, value);
    smallest = hn::Min(smallest, hn::IfThenElse(hn::IsFinite(value), value, smallest));
  }
  float low = hn::GetLane(hn::MinOfLanes(d, smallest));
  float high = hn::GetLane(hn::MaxOfLanes(d, largest));
  float bar = -INFINITY;
  for (int step = 0; step < 7; ++step) {
    const float middle = (low + high) / 2;
    std::size_t above = 0;
    for (std::size_t j = 0; j < whole; j += hn::Lanes(d)) {
      above += hn::CountTrue(d, load(d, values + j) > hn::Set(d, middle));
    }
    bar = above >= k ? middle : bar;
    (above >= k ? low : high) = middle;
  }
  return bar;
}

// The top few are mostly in different lanes, so the lanes' maxima give nearly as good a bar.
float bar_below_top(const float* values, std::size_t count, std::size_t k) {
  constexpr std::size_t folded = 32;
  if (2 * k > folded || count < 2 * folded) return bisected_bar(values, count, k);
  const whole_vector d;
  std::array<float, folded> maxima;
  for (std::size_t lane = 0; lane < folded; lane += hn::Lanes(d)) {
    auto largest = load(d, values + lane);
    for (std::size_t j = folded + lane; j + hn::Lanes(d) <= count; j += folded) {
      largest = hn::Max(largest, load(d, values + j));
    }
    store(largest, d, &maxima[lane]);
  }
  return bisected_bar(maxima.data(), folded, k);
}

std::size_t first_above(const float* values, std::size_t from, std::size_t count, float bar) {
  const whole_vector d;
  for (; from + hn::Lanes(d) <= count; from += hn::Lanes(d)) {
    const auto above = load(d, values + from) > hn::Set(d, bar);
    if (!hn::AllFalse(d, above)) return from + hn::FindFirstTrue(d, above);
  }
  while (from < count && !(values[from] > bar)) ++from;
  return from;
}
