// Sums of gathered rows: the inner loop of aggregation and of sparse products. A strip of the sum
// stays in registers for a whole row, and the rows ahead are prefetched, as their order is known.

// What has to be on its way to hide the latency of memory.
constexpr std::size_t bytes_in_flight = 8192;

template <std::size_t Vectors, class D, class Source>
HWY_INLINE void sum_strip(D d, const row_sums& job, basic_view<const Source> source, view out,
                          std::size_t left) {
  const std::size_t lanes = hn::Lanes(d);
  const std::size_t prefetch_distance =
      bytes_in_flight / std::max<std::size_t>(Vectors * lanes * sizeof(Source), 64);
  const std::size_t last_entry = job.ends[out.rows - 1] - 1;
  if constexpr (std::is_same_v<Source, packed>) source.stride = packed_columns;  // A shift.
  const auto strip = [&](std::size_t entry) HWY_ATTR {
    return source.row(job.indices[entry] - job.index_base) + left;
  };
  // Between rows that are not back to back lie entries that belong to another source.
  const bool contiguous = job.ends == job.begins + 1;

  for (auto entry = job.begins[0];
       contiguous && entry < std::min(job.begins[0] + prefetch_distance, last_entry + 1); ++entry) {
    prefetch(strip(entry), Vectors * lanes);
  }

  for (std::size_t i = 0; i < out.rows; ++i) {
    float* target = out.row(i) + left;
    std::array<hn::Vec<D>, Vectors> sums;
    const auto add = [&](const Source* row, float weight) HWY_ATTR {
      weight *= scale_of(row - left);
      HWY_UNROLL(8)
      for (std::size_t v = 0; v < Vectors; ++v) {
        sums[v] = hn::MulAdd(hn::Set(d, weight), load(d, row + v * lanes), sums[v]);
      }
    };
    for (std::size_t v = 0; v < Vectors; ++v) {
      sums[v] = job.start_from_out ? load(d, target + v * lanes) : hn::Zero(d);
    }
    if (job.own_weights != nullptr) add(source.row(job.own + i) + left, job.own_weights[i]);
    for (std::size_t entry = job.begins[i], end = job.ends[i]; entry < end; ++entry) {
      if (contiguous) {
        prefetch(strip(std::min(entry + prefetch_distance, last_entry)), Vectors * lanes);
      }
      add(strip(entry), job.weights != nullptr ? job.weights[entry] : 1.0F);
    }
    const auto factor = hn::Set(d, job.factors != nullptr ? job.factors[i] : 1.0F);
    for (std::size_t v = 0; v < Vectors; ++v) store(factor * sums[v], d, target + v * lanes);
  }
}

// Covers the columns from `left` with the widest strips that fit.
template <std::size_t Vectors, class D, class Source>
void sum_strips(D d, const row_sums& job, basic_view<const Source> source, view out,
                std::size_t& left) {
  for (const std::size_t width = Vectors * hn::Lanes(d); left + width <= out.columns;
       left += width) {
    sum_strip<Vectors>(d, job, source, out, left);
  }
  if constexpr (Vectors > 1)
    sum_strips<(Vectors > 4 ? Vectors - 2 : Vectors - 1)>(d, job, source, out, left);
}

template <class Source>
void sum_rows(const row_sums& job, basic_view<const Source> source, view out) {
  if (out.rows == 0) return;
  std::size_t left = 0;
  sum_strips<8>(whole_vector(), job, source, out, left);
  sum_strips<2>(hn::CappedTag<float, 4>(), job, source, out, left);
  sum_strips<2>(one_lane(), job, source, out, left);
}
