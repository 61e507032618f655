// Sums over the paths of two and three steps from one vertex, within a budget of edges.
//
// A path counts for less the more edges its inner vertices have, so the rows that cost the most to
// read matter the least. They are read last, and only from their popular end.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ops/dense/nearest.hpp"
#include "plugin/answers/recommend/ranked_graph.hpp"

namespace amil::answers::recommender {

// What links the start u to a vertex v. Paths are u-w-v and u-w-x-v, and d is a degree.
struct paths {
  std::uint32_t vertex = 0;
  float common = 0;       // Σ 1: the shared neighbours.
  float allocation = 0;   // Σ 1/d(w): resource allocation (Zhou, Lü and Zhang, 2009).
  float damped = 0;       // Σ 1/√d(w).
  float allocation3 = 0;  // Σ 1/d(w)d(x).
  float damped3 = 0;      // Σ 1/√(d(w)d(x)): L3 (Kovács et al., 2019).
  float peers = 0;        // Σ over x of a power of the overlap of u's neighbours and x's.
  float lookalikes = 0;   // How many of the vertices that are embedded nearest to u link to v.
};

class walks {
 public:
  // `visits` bounds each step. `extra` is how many more vertices `at` may add after a walk.
  walks(const ranked_graph& g, std::size_t visits, std::size_t extra);

  // Forgets the last walk.
  void walk_from(std::uint32_t u, std::span<const ops::match> lookalikes);

  std::span<paths> reached() { return {reached_.data(), count_}; }
  // Adds the vertex if no path reached it. Nothing moves until the next walk.
  paths& at(std::uint32_t v) {
    const std::size_t slot = slot_of(v);
    if (slots_[slot] == 0) {
      reached_[count_] = {.vertex = v};
      used_slots_[count_] = slot;
      slots_[slot] = ++count_;
    }
    return reached_[slots_[slot] - 1];
  }
  paths* find(std::uint32_t v) {
    const std::uint32_t place = slots_[slot_of(v)];
    return place != 0 ? &reached_[place - 1] : nullptr;
  }

 private:
  // Open addressing with Fibonacci hashing. Its size follows the budget and not the graph, so it
  // stays in cache.
  std::size_t slot_of(std::uint32_t v) const {
    std::size_t slot = v * 2654435769U >> shift_;
    while (slots_[slot] != 0 && reached_[slots_[slot] - 1].vertex != v) {
      slot = (slot + 1) & (slots_.size() - 1);
    }
    return slot;
  }

  void plan_reads(std::size_t budget);
  template <class Step>
  void follow(std::size_t budget, Step step);
  void second_step(std::uint32_t u);
  void put_most_telling_first(std::uint32_t u);
  void third_step(std::uint32_t u);

  const ranked_graph& g_;
  std::size_t visits_;
  std::vector<paths> reached_;
  std::vector<std::uint32_t> used_slots_;
  std::vector<std::uint32_t> slots_;  // One more than a position in `reached_`, or 0.
  std::size_t count_ = 0;
  std::size_t shift_;
  std::vector<std::uint16_t> magnitudes_;
  std::vector<std::uint32_t> frontier_;  // The rows that a step reads, the most telling first.
  std::vector<std::uint32_t> reads_;     // How much of each.
};

}  // namespace amil::answers::recommender
