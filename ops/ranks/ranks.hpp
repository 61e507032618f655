// Typed collectives over a host's communicator. Without one there is a single rank, and every
// collective is the identity, so one process runs the same code as many.
#pragma once

#include <amil/amil.h>

#include <cstdint>
#include <numeric>
#include <span>
#include <stdexcept>
#include <vector>

#include "ops/dense/matrix.hpp"
#include "ops/runtime/buffer.hpp"

namespace amil::ops {

struct communication_error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// One number for each rank.
using rank_counts = std::vector<std::uint64_t>;

// Items grouped by the rank that they go to, or came from.
template <class T>
struct parcels {
  buffer<T> items;
  rank_counts counts;
};

// Every rank must make the same calls in the same order, from one thread.
class ranks {
 public:
  ranks() = default;
  explicit ranks(const amil_communicator* host);

  std::size_t own() const { return host_.rank; }
  std::size_t count() const { return host_.ranks; }

  void sum(std::span<float> values) const;
  void sum(std::span<double> values) const;
  void sum(std::span<std::uint64_t> values) const;
  // In as few messages as their size allows.
  void sum(std::span<const view> matrices) const;
  void sum(view values) const { sum(std::span<const view>(&values, 1)); }
  void max(std::span<double> values) const;

  template <class Number>
  Number total(Number value) const {
    sum(std::span<Number>(&value, 1));
    return value;
  }
  double largest(double value) const {
    max(std::span(&value, 1));
    return value;
  }
  bool any(bool value) const { return total<std::uint64_t>(value ? 1 : 0) > 0; }

  // Each rank's `value`.
  rank_counts all_gather(std::uint64_t value) const;

  // All to all, where both sides know the counts of `item_bytes`-sized items.
  void exchange(const void* send, const rank_counts& send_counts, void* receive,
                const rank_counts& receive_counts, std::size_t item_bytes) const;

  // All to all, where only the senders know them.
  template <class T>
  parcels<T> exchange(parcels<T> sent) const {
    if (count() == 1) return sent;
    const rank_counts ones(count(), 1);
    parcels<T> received{{}, rank_counts(count())};
    exchange(sent.counts.data(), ones, received.counts.data(), ones, sizeof(std::uint64_t));
    received.items.resize(std::reduce(received.counts.begin(), received.counts.end()));
    exchange(sent.items.data(), sent.counts, received.items.data(), received.counts, sizeof(T));
    return received;
  }

 private:
  void reduce(void* values, std::size_t length, amil_reduction reduction) const;

  amil_communicator host_{sizeof(amil_communicator), nullptr, 0, 1, nullptr, nullptr};
};

}  // namespace amil::ops
