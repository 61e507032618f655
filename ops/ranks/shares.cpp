#include "ops/ranks/shares.hpp"

#include <algorithm>
#include <numeric>

#include "ops/ranks/delivery.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::ops {
namespace {

void sort_keys(std::span<std::pair<std::uint64_t, std::uint32_t>> keys) {
  if (keys.size() <= 4 * light_block) return std::sort(keys.begin(), keys.end());
  const std::size_t half = keys.size() / 2;
  std::nth_element(keys.begin(), keys.begin() + half, keys.end());
  parallel_invoke({[&] { sort_keys(keys.first(half)); }, [&] { sort_keys(keys.subspan(half)); }});
}

// Keys that cut all ranks' keys into about equal parts.
buffer<std::uint64_t> sample_splitters(const ranks& team, const buffer<std::uint64_t>& keys) {
  const std::uint64_t total = team.total<std::uint64_t>(keys.size());
  const std::uint64_t step = 1 + total / (256 * team.count());
  buffer<std::uint64_t> sample;
  for (std::size_t i = 0; i < keys.size(); i += step) sample.push_back(keys[i]);
  sample = gather_items(team, sample);
  std::ranges::sort(sample);
  buffer<std::uint64_t> splitters;
  for (std::size_t rank = 1; rank < team.count() && !sample.empty(); ++rank) {
    splitters.push_back(sample[sample.size() * rank / team.count()]);
  }
  return splitters;
}

}  // namespace

std::uint64_t sum_before(const ranks& team, std::uint64_t value) {
  const rank_counts values = team.all_gather(value);
  return std::reduce(values.begin(), values.begin() + team.own());
}

std::uint64_t smallest_of(const ranks& team, std::uint64_t value) {
  return std::ranges::min(team.all_gather(value));
}

rank_counts shares::split(std::uint64_t first, std::uint64_t count) const {
  rank_counts counts(ranks_);
  for (std::size_t rank = 0; rank < ranks_; ++rank) {
    counts[rank] = std::clamp(start(rank + 1), first, first + count) -
                   std::clamp(start(rank), first, first + count);
  }
  return counts;
}

buffer<std::uint32_t> sorted_places(const ranks& team, buffer<std::uint64_t> keys) {
  const auto splitters = sample_splitters(team, keys);
  const delivery by_range(team, keys.size(), [&](std::size_t i) {
    return std::ranges::upper_bound(splitters, keys[i]) - splitters.begin();
  });
  keys = by_range.send(std::move(keys));
  std::vector<std::pair<std::uint64_t, std::uint32_t>> sorted(keys.size());
  for (std::uint32_t i = 0; i < keys.size(); ++i) sorted[i] = {keys[i], i};
  sort_keys(sorted);
  const std::uint64_t first = sum_before(team, keys.size());
  buffer<std::uint32_t> places(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) places[sorted[i].second] = first + i;
  return by_range.answer(std::move(places));
}

}  // namespace amil::ops
