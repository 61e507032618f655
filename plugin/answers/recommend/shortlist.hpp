// The best few of a stream of scored vertices.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "ops/dense/nearest.hpp"

namespace amil::answers::recommender {

class shortlist {
 public:
  // Starts again. Only scores above `bar` count.
  void reset(std::size_t length, float bar = 0) {
    best_.resize(length);
    kept_ = 0;
    bar_ = bar;
  }

  bool admits(float score) const { return score > bar_; }
  // Of equal scores, the first wins.
  void offer(float score, std::uint32_t vertex) {
    if (!admits(score)) return;
    std::size_t place = kept_ < best_.size() ? kept_++ : kept_ - 1;
    for (; place > 0 && best_[place - 1].score < score; --place) best_[place] = best_[place - 1];
    best_[place] = {score, vertex};
    if (kept_ == best_.size()) bar_ = best_.back().score;
  }

  // Starts again, with each score's position as its vertex.
  void choose(std::size_t length, std::span<const float> scores) {
    reset(length, -std::numeric_limits<float>::infinity());
    for (std::uint32_t i = 0; i < scores.size(); ++i) offer(scores[i], i);
  }

  // The best first.
  std::span<const ops::match> best() const { return {best_.data(), kept_}; }

 private:
  std::vector<ops::match> best_;
  std::size_t kept_ = 0;
  float bar_ = 0;
};

}  // namespace amil::answers::recommender
