#include "plugin/answers/recommend/walks.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace amil::answers::recommender {
namespace {

// Opening a row is a cache miss, which costs about as much as this many of its edges.
constexpr std::size_t visits_per_row = 4;
constexpr std::size_t offsets_fetched_ahead = 24;

// Four classes for each power of two, from the largest numbers down to 2⁻²⁴ and less.
constexpr std::size_t magnitudes = 128;
std::uint8_t magnitude_of(float x) {
  constexpr auto largest = std::bit_cast<std::int32_t>(256.0F) >> 21;
  return std::clamp<int>(largest - (std::bit_cast<std::int32_t>(x) >> 21), 0, magnitudes - 1);
}

}  // namespace

walks::walks(const ranked_graph& g, std::size_t visits, std::size_t extra)
    : g_(g),
      visits_(visits),
      reached_(std::min(g.vertices(), 3 * visits + extra)),
      used_slots_(reached_.size()),
      slots_(std::bit_ceil(8 * reached_.size() + 2)),
      shift_(32 - std::countr_zero(slots_.size())) {}

// Decides how much of each row to read, and starts to load them all: on a large graph, waiting for
// one row after another would take most of the time.
void walks::plan_reads(std::size_t budget) {
  const auto* offsets = g_.neighbours.offsets.data();
  for (std::size_t i = 0; i < std::min(frontier_.size(), offsets_fetched_ahead); ++i) {
    __builtin_prefetch(offsets + frontier_[i]);
  }
  reads_.clear();
  for (std::size_t i = 0; i < frontier_.size() && budget >= visits_per_row; ++i) {
    if (i + offsets_fetched_ahead < frontier_.size()) {
      __builtin_prefetch(offsets + frontier_[i + offsets_fetched_ahead]);
    }
    const auto row = g_.neighbours.row(frontier_[i]);
    // Whole rows of telling vertices beat a little of every row, but a hub must leave some over.
    const std::size_t read = std::min(row.size(), i + 1 < frontier_.size() ? budget / 2 : budget);
    __builtin_prefetch(row.data());
    __builtin_prefetch(row.data() + read / 2);
    __builtin_prefetch(row.data() + read);
    reads_.push_back(read);
    budget -= std::max(read, visits_per_row);
  }
}

// step(x, its damping) gives what adds one path through x to a vertex's sums.
template <class Step>
void walks::follow(std::size_t budget, Step step) {
  plan_reads(budget);
  for (std::size_t i = 0; i < reads_.size(); ++i) {
    const auto row = g_.neighbours.row(frontier_[i]);
    const auto add_path = step(frontier_[i], 1 / std::sqrt(std::max<float>(row.size(), 1)));
    for (const std::uint32_t v : row.first(reads_[i])) add_path(at(v));
  }
}

void walks::second_step(std::uint32_t u) {
  frontier_.clear();
  const auto row = g_.neighbours.row(u);
  for (auto w = row.rbegin(); w != row.rend() && frontier_.size() < visits_ / visits_per_row; ++w) {
    if (*w < g_.first_leaf) frontier_.push_back(*w);
  }
  follow(visits_, [](std::uint32_t, float damping) {
    return [damping](paths& v) {
      v.common += 1;
      v.allocation += damping * damping;
      v.damped += damping;
    };
  });
}

// By a counting sort, since a rough order will do.
void walks::put_most_telling_first(std::uint32_t u) {
  std::array<std::uint32_t, magnitudes + 1> starts{};
  magnitudes_.resize(count_);
  for (std::size_t i = 0; i < count_; ++i) {
    const paths& x = reached_[i];
    const bool leads_on = x.vertex != u && x.vertex < g_.first_leaf;
    magnitudes_[i] =
        leads_on ? magnitude_of(x.allocation * g_.rough_damping(x.vertex)) : magnitudes;
    ++starts[magnitudes_[i]];
  }
  const std::size_t dead_ends = starts.back();
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  frontier_.resize(count_);
  for (std::size_t i = 0; i < count_; ++i) frontier_[starts[magnitudes_[i]]++] = reached_[i].vertex;
  frontier_.resize(count_ - dead_ends);
}

void walks::third_step(std::uint32_t u) {
  put_most_telling_first(u);
  follow(visits_, [&, own_damping = g_.damping[u]](std::uint32_t x, float damping) {
    const paths& so_far = at(x);
    const float overlap = so_far.common * damping * own_damping;
    return [allocation = so_far.allocation * damping * damping, damped = so_far.damped * damping,
            peers = overlap * overlap * overlap * overlap](paths& v) {
      v.allocation3 += allocation;
      v.damped3 += damped;
      v.peers += peers;
    };
  });
}

void walks::walk_from(std::uint32_t u, std::span<const ops::match> lookalikes) {
  for (const std::uint32_t slot : std::span(used_slots_).first(count_)) slots_[slot] = 0;
  count_ = 0;
  second_step(u);
  third_step(u);
  frontier_.clear();
  for (const ops::match& each : lookalikes) frontier_.push_back(each.row);
  // They are all that a vertex without edges has to go by.
  follow(g_.degree(u) > 0 ? visits_ / 4 : visits_,
         [](std::uint32_t, float) { return [](paths& v) { v.lookalikes += 1; }; });
}

}  // namespace amil::answers::recommender
