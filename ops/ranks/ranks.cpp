#include "ops/ranks/ranks.hpp"

#include <algorithm>
#include <utility>

namespace amil::ops {

void ranks::reduce(void* values, std::size_t length, reduction how) const {
  if (count() == 1 || length == 0) return;
  if (host_.all_reduce(values, length, how) != 0) {
    throw communication_error("The communicator's all_reduce failed.");
  }
}

void ranks::sum(std::span<float> values) const {
  reduce(values.data(), values.size(), reduction::sum_float);
}

void ranks::sum(std::span<double> values) const {
  reduce(values.data(), values.size(), reduction::sum_double);
}

void ranks::sum(std::span<std::uint64_t> values) const {
  reduce(values.data(), values.size(), reduction::sum_uint64);
}

void ranks::sum(std::span<const view> matrices) const {
  if (count() == 1) return;
  constexpr std::size_t message_floats = std::size_t{1} << 20;
  std::vector<float> packed;
  std::vector<std::span<float>> rows;
  const auto flush = [&] {
    sum(std::span(packed));
    const float* next = packed.data();
    for (const std::span<float> row : rows) {
      std::copy_n(std::exchange(next, next + row.size()), row.size(), row.begin());
    }
    packed.clear();
    rows.clear();
  };
  for (const view& x : matrices) {
    for (std::size_t i = 0; i < x.rows; ++i) {
      rows.emplace_back(x.row(i), x.columns);
      packed.insert(packed.end(), rows.back().begin(), rows.back().end());
      if (packed.size() >= message_floats) flush();
    }
  }
  flush();
}

void ranks::max(std::span<double> values) const {
  reduce(values.data(), values.size(), reduction::max_double);
}

rank_counts ranks::all_gather(std::uint64_t value) const {
  rank_counts values(count());
  values[own()] = value;
  sum(std::span(values));
  return values;
}

void ranks::exchange(const void* send, const rank_counts& send_counts, void* receive,
                     const rank_counts& receive_counts, std::size_t item_bytes) const {
  if (count() == 1) {
    std::copy_n(static_cast<const char*>(send), send_counts[0] * item_bytes,
                static_cast<char*>(receive));
    return;
  }
  const auto in_bytes = [&](rank_counts counts) {
    for (std::uint64_t& each : counts) each *= item_bytes;
    return counts;
  };
  if (host_.all_to_all(send, in_bytes(send_counts).data(), receive,
                       in_bytes(receive_counts).data()) != 0) {
    throw communication_error("The communicator's all_to_all failed.");
  }
}

}  // namespace amil::ops
