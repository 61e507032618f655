// Rows of one cache line. A hop waits for memory, so it takes as long as its rows have lines.

constexpr std::size_t exponent_at = packed_columns - sizeof(std::uint64_t);
constexpr std::uint64_t lowest_bits = 0x0101010101010101;
// Multiplying by it gathers those bits in the top byte, or spreads a byte over them.
constexpr std::uint64_t gathering = 0x8040201008040201;
constexpr unsigned mantissa_bits = 23;
constexpr std::uint32_t highest_exponent = 254;  // Two exponents that add up to it are inverses.

template <class D>
HWY_INLINE auto load(D d, const packed* from) {
  const auto bytes =
      hn::LoadU(hn::Rebind<std::int8_t, D>(), reinterpret_cast<const std::int8_t*>(from));
  return hn::ConvertTo(d, hn::PromoteTo(hn::RebindToSigned<D>(), bytes));
}

// What the numbers of a row are to be multiplied by.
template <class Source>
HWY_INLINE float scale_of(const Source*) {
  return 1;
}

HWY_INLINE float scale_of(const packed* row) {
  std::uint64_t word = 0;
  std::memcpy(&word, row + exponent_at, sizeof word);
  const auto exponent = static_cast<std::uint32_t>((word & lowest_bits) * gathering >> 56);
  return std::bit_cast<float>(exponent << mantissa_bits);
}

HWY_INLINE float largest_magnitude(const float* row, std::size_t count) {
  const whole_vector d;
  auto largests = hn::Zero(d);
  std::size_t j = 0;
  for (; j + hn::Lanes(d) <= count; j += hn::Lanes(d)) {
    largests = hn::Max(largests, hn::Abs(load(d, row + j)));
  }
  float largest = hn::GetLane(hn::MaxOfLanes(d, largests));
  for (; j < count; ++j) largest = std::max(largest, std::abs(row[j]));
  return largest;
}

// Of the least power of two that brings a value within a byte, or 0 for a negligible one.
HWY_INLINE std::uint32_t exponent_for(float largest) {
  constexpr float per_byte = 1.0F / 127;
  const std::uint32_t below = std::bit_cast<std::uint32_t>(largest * per_byte) >> mantissa_bits;
  return below > 0 ? std::min(below + 1, highest_exponent - 1) : 0;
}

HWY_INLINE void pack_row(const float* row, std::size_t count, float factor, std::uint32_t exponent,
                         packed* out) {
  const float to_bytes =
      exponent > 0 ? factor * std::bit_cast<float>((highest_exponent - exponent) << mantissa_bits)
                   : 0;
  auto* bytes = reinterpret_cast<std::int8_t*>(out);
  std::memset(bytes, 0, packed_columns);
  for_lanes(count, [&](auto d, std::size_t at) HWY_ATTR {
    const hn::Rebind<std::int8_t, decltype(d)> narrow;
    hn::StoreU(hn::DemoteTo(narrow, hn::NearestInt(hn::Set(d, to_bytes) * load(d, row + at))),
               narrow, bytes + at);
  });
  std::uint64_t word = 0;
  std::memcpy(&word, bytes + exponent_at, sizeof word);
  word = (word & ~lowest_bits) | (exponent * gathering >> 7 & lowest_bits);
  std::memcpy(bytes + exponent_at, &word, sizeof word);
}

// Finding an exponent is one long chain of steps, so several rows' are found side by side.
void pack_rows(const_view x, const float* factors, basic_view<packed> out) {
  const auto factor = [&](std::size_t i) { return factors != nullptr ? factors[i] : 1; };
  std::array<std::uint32_t, 32> exponents{};
  for (std::size_t first = 0; first < x.rows; first += exponents.size()) {
    const std::size_t end = std::min(x.rows, first + exponents.size());
    for (std::size_t i = first; i < end; ++i) {
      prefetch(out.row(i), packed_columns, 2 * exponents.size() * out.stride);
      exponents[i - first] = exponent_for(factor(i) * largest_magnitude(x.row(i), x.columns));
    }
    for (std::size_t i = first; i < end; ++i) {
      pack_row(x.row(i), x.columns, factor(i), exponents[i - first], out.row(i));
    }
  }
}
