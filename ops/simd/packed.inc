// Rows of one cache line. A hop waits for memory, so it takes as long as its rows have lines.

constexpr std::size_t exponent_at = packed_columns - sizeof(std::uint64_t);
constexpr std::uint64_t lowest_bits = 0x0101010101010101;
// Multiplying by it gathers those bits in the top byte, or spreads a byte over them.
constexpr std::uint64_t gathering = 0x8040201008040201;
constexpr unsigned mantissa_bits = 23;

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

void pack_rows(const_view x, const float* factors, basic_view<packed> out) {
  constexpr float largest_byte = 127;
  for (std::size_t i = 0; i < x.rows; ++i) {
    const float* row = x.row(i);
    float largest = 0;
    const whole_vector wide;
    auto largests = hn::Zero(wide);
    std::size_t j = 0;
    for (; j + hn::Lanes(wide) <= x.columns; j += hn::Lanes(wide)) {
      largests = hn::Max(largests, hn::Abs(load(wide, row + j)));
    }
    for (; j < x.columns; ++j) largest = std::max(largest, std::abs(row[j]));
    largest = std::max(largest, hn::GetLane(hn::MaxOfLanes(wide, largests)));

    // The least power of two that brings the row within a byte, or 0 for a negligible row.
    const float factor = factors != nullptr ? factors[i] : 1;
    const std::uint32_t below =
        std::bit_cast<std::uint32_t>(largest * factor / largest_byte) >> mantissa_bits;
    const std::uint64_t exponent = below > 0 ? std::min(below + 1, 254U) : 0;
    const float to_bytes =
        below > 0
            ? factor / std::bit_cast<float>(static_cast<std::uint32_t>(exponent) << mantissa_bits)
            : 0;

    auto* bytes = reinterpret_cast<std::int8_t*>(out.row(i));
    for_lanes(x.columns, [&](auto d, std::size_t at) HWY_ATTR {
      const hn::Rebind<std::int8_t, decltype(d)> narrow;
      hn::StoreU(hn::DemoteTo(narrow, hn::NearestInt(hn::Set(d, to_bytes) * load(d, row + at))),
                 narrow, bytes + at);
    });
    std::memset(bytes + x.columns, 0, packed_columns - x.columns);
    std::uint64_t word = 0;
    std::memcpy(&word, bytes + exponent_at, sizeof word);
    word = (word & ~lowest_bits) | (exponent * gathering >> 7 & lowest_bits);
    std::memcpy(bytes + exponent_at, &word, sizeof word);
  }
}
