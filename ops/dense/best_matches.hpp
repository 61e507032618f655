// The `k` highest of the scores that one query is offered.
#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

#include "ops/dense/nearest.hpp"
#include "ops/simd/kernels.hpp"

namespace amil::ops {

// Collects scores above a bar, and raises the bar now and then. That beats a heap, whose every
// insertion is a chain of mispredicted branches.
class best_matches {
 public:
  explicit best_matches(std::size_t k) : k_(k) { kept_.reserve(2 * k); }

  // Starts again. Only scores above `least` count.
  void reset(std::size_t k, float least = -std::numeric_limits<float>::infinity()) {
    k_ = k;
    bar_ = least;
    kept_.clear();
  }

  void offer(const float* scores, std::size_t count, std::size_t first_row) {
    const auto first_above = simd().first_above;
    if (kept_.empty()) bar_ = std::max(bar_, simd().bar_below_top(scores, count, k_));
    for (std::size_t j = first_above(scores, 0, count, bar_); j < count;
         j = first_above(scores, j + 1, count, bar_)) {
      kept_.push_back({scores[j], static_cast<std::uint32_t>(first_row + j)});
      if (kept_.size() == 2 * k_) prune();
    }
  }

  // No later score at or below it will be kept.
  float bar() const { return bar_; }
  bool is_full() const { return kept_.size() >= k_; }

  // The highest first. Of equal scores, the first row wins.
  std::span<const match> best() {
    std::ranges::sort(kept_, wins);
    return {kept_.data(), std::min(k_, kept_.size())};
  }
  void write(match* out) { std::ranges::copy(best(), out); }

 private:
  static constexpr auto wins = [](const match& a, const match& b) {
    return a.score != b.score ? a.score > b.score : a.row < b.row;
  };

  void prune() {
    std::ranges::nth_element(kept_, kept_.begin() + (k_ - 1), wins);
    kept_.resize(k_);
    bar_ = kept_.back().score;
  }

  std::size_t k_;
  float bar_ = -std::numeric_limits<float>::infinity();
  std::vector<match> kept_;
};

}  // namespace amil::ops
