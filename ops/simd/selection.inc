// Kernels that choose among scores.

void keep_nearest(const_view products, const float* lengths, std::uint32_t first, float* least,
                  std::uint32_t* owners) {
  for_lanes(products.columns, [=](auto d, std::size_t j) HWY_ATTR {
    const hn::Rebind<std::uint32_t, decltype(d)> numbers;
    auto best = load(d, least + j);
    auto owner = hn::LoadU(numbers, owners + j);
    for (std::uint32_t i = 0; i < products.rows; ++i) {
      const auto distance =
          hn::NegMulAdd(hn::Set(d, 2), load(d, products.row(i) + j), hn::Set(d, lengths[i]));
      owner = hn::IfThenElse(hn::RebindMask(numbers, distance < best), hn::Set(numbers, first + i),
                             owner);
      best = hn::Min(best, distance);
    }
    store(best, d, least + j);
    hn::StoreU(owner, numbers, owners + j);
  });
}

void exponentiate(view x, const float* offsets) {
  update(x, [=](auto d, auto value, std::size_t i, std::size_t)
                HWY_ATTR { return decay(d, value + hn::Set(d, offsets[i])); });
}
