// Typed collectives over a host's communicator. Without one there is a single rank, and every
// collective is the identity, so one process runs the same code as many.
#pragma once

#include <cstdint>
#include <functional>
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

enum class reduction { sum_float, sum_double, sum_uint64, max_double };

// How the ranks reach each other. Both functions return 0 on success.
struct transport {
  std::size_t rank = 0;
  std::size_t ranks = 1;
  std::function<int(void* values, std::uint64_t count, reduction)> all_reduce{};
  std::function<int(const void* send, const std::uint64_t* send_bytes, void* receive,
                    const std::uint64_t* receive_bytes)>
      all_to_all{};
};

// Every rank must make the same calls in the same order, from one thread.
class ranks {
 public:
  ranks() = default;
  explicit ranks(transport host) : host_(std::move(host)) {}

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
  void reduce(void* values, std::size_t length, reduction how) const;

  transport host_;
};

}  // namespace amil::ops
