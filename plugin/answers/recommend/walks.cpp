#include "plugin/answers/recommend/walks.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

#include "ops/runtime/parallel.hpp"

namespace amil::answers {
namespace {

// Opening a row is a cache miss, which costs about as much as this many of its edges.
constexpr std::size_t visits_per_row = 8;
// One row may take this part of what is left, so that telling rows are read whole.
constexpr std::size_t largest_part = 4;

}  // namespace

walks::walks(const ranked_graph& g, std::size_t visits, std::size_t extra)
    : g_(g),
      visits_(visits),
      reached_(std::min(g.vertices(), 3 * visits + extra)),
      used_slots_(reached_.size()),
      slots_(std::bit_ceil(4 * reached_.size() + 2)),
      shift_(32 - std::countr_zero(slots_.size())) {}

// step(x) gives what adds one path through x to a vertex's sums.
template <class Step>
void walks::follow(std::size_t budget, Step step) {
  for (const ops::match& x : frontier_) __builtin_prefetch(g_.neighbours.row(x.row).data());
  std::size_t rows_left = frontier_.size();
  for (const ops::match& x : frontier_) {
    const auto row = g_.neighbours.row(x.row);
    const std::size_t allowed = ops::ceil_div(budget, std::min(rows_left--, largest_part));
    const auto read = row.first(std::min(row.size(), allowed));
    const auto add_path = step(x.row);
    for (const std::uint32_t v : read) add_path(at(v));
    budget -= read.size();
  }
}

void walks::second_step(std::uint32_t u) {
  frontier_.clear();
  for (const std::uint32_t w : g_.neighbours.row(u) | std::views::reverse) {
    if (frontier_.size() == visits_ / 2) break;
    if (g_.damping[w] < 1) frontier_.push_back({0, w});  // A leaf leads nowhere.
  }
  follow(visits_, [&](std::uint32_t w) {
    return [damping = g_.damping[w]](paths& v) {
      v.common += 1;
      v.allocation += damping * damping;
      v.damped += damping;
    };
  });
}

void walks::third_step(std::uint32_t u) {
  frontier_.clear();
  for (const paths& x : reached()) {
    const float damping = g_.damping[x.vertex];
    if (x.vertex != u && damping < 1) frontier_.push_back({x.allocation * damping, x.vertex});
  }
  const auto tells_more = [](const ops::match& a, const ops::match& b) {
    return a.score != b.score ? a.score > b.score : a.row < b.row;
  };
  if (const std::size_t most = visits_ / visits_per_row; frontier_.size() > most) {
    std::ranges::nth_element(frontier_, frontier_.begin() + most, tells_more);
    frontier_.resize(most);
  }
  std::ranges::sort(frontier_, tells_more);
  follow(visits_, [&](std::uint32_t x) {
    const paths& so_far = at(x);
    const float damping = g_.damping[x];
    const float overlap = so_far.common * damping * g_.damping[u];
    return [allocation = so_far.allocation * damping * damping, damped = so_far.damped * damping,
            peers = overlap * overlap * overlap * overlap](paths& v) {
      v.allocation3 += allocation;
      v.damped3 += damped;
      v.peers += peers;
    };
  });
}

void walks::walk_from(std::uint32_t u, std::span<const ops::match> lookalikes) {
  for (; count_ > 0; --count_) slots_[used_slots_[count_ - 1]] = 0;
  second_step(u);
  third_step(u);
  // They are all that a vertex without edges has to go by.
  frontier_.assign(lookalikes.begin(), lookalikes.end());
  follow(g_.degree(u) > 0 ? visits_ / 4 : visits_,
         [](std::uint32_t) { return [](paths& v) { v.lookalikes += 1; }; });
}

}  // namespace amil::answers
