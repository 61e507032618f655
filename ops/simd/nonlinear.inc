// Kernels with exponentials and square roots.

// exp(−|x|), which is all that a stable sigmoid and softplus need.
template <class D>
HWY_INLINE auto decay(D d, hn::Vec<D> x) {
  return hn::Exp(d, hn::Neg(hn::Min(hn::Abs(x), hn::Set(d, 80))));
}

template <class D>
HWY_INLINE auto sigmoid(D d, hn::Vec<D> x, hn::Vec<D> decayed) {
  const auto one = hn::Set(d, 1);
  return hn::IfThenElse(x < hn::Zero(d), decayed, one) / (one + decayed);
}

// span · sigmoid(span · x) − span + 1 is the sigmoid for span 1, and tanh for span 2.
void squash(view x, const float* spans) {
  update(x, [=](auto d, auto value, std::size_t, std::size_t j) HWY_ATTR {
    const auto span = load(d, spans + j);
    value = value * span;
    return hn::MulAdd(span, sigmoid(d, value, decay(d, value)), hn::Set(d, 1) - span);
  });
}

void squash_backward(const_view squashed, const float* spans, view gradient) {
  update(gradient, [=](auto d, auto value, std::size_t i, std::size_t j) HWY_ATTR {
    const auto y = load(d, squashed.row(i) + j);
    const auto one = hn::Set(d, 1);
    return value * (y + (load(d, spans + j) - one)) * (one - y);
  });
}

// softplus(x) = max(x, 0) + log(1 + exp(−|x|)). Each 1 + exp(−|x|) is at most 2, so up to 64 of
// them are multiplied together, and share one logarithm.
template <class D>
HWY_INLINE float softplus_run(D d, float* x, std::size_t count, float sign, float weight) {
  auto linear = hn::Zero(d);
  auto product = hn::Set(d, 1);
  for (std::size_t j = 0; j < count; j += hn::Lanes(d)) {
    const auto value = hn::Set(d, sign) * load(d, x + j);
    const auto decayed = decay(d, value);
    linear = linear + hn::IfThenZeroElse(value < hn::Zero(d), value);  // Keeps a NaN.
    product = hn::MulAdd(product, decayed, product);
    store(hn::Set(d, sign * weight) * sigmoid(d, value, decayed), d, x + j);
  }
  return lane_sum(d, linear + hn::Log(d, product));
}

double softplus(view x, float sign, float weight) {
  const std::size_t lanes = hn::Lanes(whole_vector());
  const std::size_t whole = x.columns / lanes * lanes;
  double sum = 0;
  for (std::size_t i = 0; i < x.rows; ++i) {
    for (std::size_t j = 0; j < whole; j += 64 * lanes) {
      sum +=
          softplus_run(whole_vector(), x.row(i) + j, std::min(64 * lanes, whole - j), sign, weight);
    }
    if (whole < x.columns) {
      sum += softplus_run(one_lane(), x.row(i) + whole, x.columns - whole, sign, weight);
    }
  }
  return sum;
}

void adam(const adam_step& step, view value, view gradient, view moment1, view moment2) {
  update(value, [=](auto d, auto old, std::size_t i, std::size_t j) HWY_ATTR {
    const auto g = load(d, gradient.row(i) + j);
    const auto m1 = hn::MulAdd(hn::Set(d, step.beta1), load(d, moment1.row(i) + j) - g, g);
    const auto m2 = hn::MulAdd(hn::Set(d, step.beta2), load(d, moment2.row(i) + j) - g * g, g * g);
    store(m1, d, moment1.row(i) + j);
    store(m2, d, moment2.row(i) + j);
    store(hn::Zero(d), d, gradient.row(i) + j);
    return old - hn::Set(d, step.rate) * m1 / (hn::Sqrt(m2) + hn::Set(d, step.epsilon));
  });
}
