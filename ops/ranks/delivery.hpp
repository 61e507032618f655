// Sends item i to the rank `destination(i)`, and can bring an answer to each back.
#pragma once

#include <cstdint>
#include <functional>
#include <numeric>
#include <span>

#include "ops/ranks/ranks.hpp"

namespace amil::ops {

class delivery {
 public:
  delivery(const ops::ranks& team, std::size_t count,
           const std::function<std::size_t(std::size_t)>& destination);

  template <class T>
  buffer<T> send(buffer<T> items) const {
    if (ranks_.count() == 1) return items;
    buffer<T> packed(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) packed[places_[i]] = items[i];
    items.resize(std::reduce(received_.begin(), received_.end()));
    ranks_.exchange(packed.data(), sent_, items.data(), received_, sizeof(T));
    return items;
  }

  // Each answer is `width` values.
  template <class T>
  buffer<T> answer(buffer<T> answers, std::size_t width = 1) const {
    if (ranks_.count() == 1) return answers;
    buffer<T> packed(places_.size() * width);
    ranks_.exchange(answers.data(), received_, packed.data(), sent_, width * sizeof(T));
    answers.resize(packed.size());
    for (std::size_t i = 0; i < places_.size(); ++i) {
      for (std::size_t j = 0; j < width; ++j)
        answers[i * width + j] = packed[places_[i] * width + j];
    }
    return answers;
  }

  // For items of varying size: where each lies once they are grouped by rank, and the groups'
  // sizes.
  std::span<const std::uint64_t> places() const { return places_; }
  const rank_counts& sent() const { return sent_; }
  const ops::ranks& ranks() const { return ranks_; }

 private:
  ops::ranks ranks_;
  buffer<std::uint64_t> places_;
  rank_counts sent_;
  rank_counts received_;
};

}  // namespace amil::ops
