#include "ops/ranks/delivery.hpp"

#include "ops/runtime/parallel.hpp"

namespace amil::ops {

delivery::delivery(const ops::ranks& team, std::size_t count,
                   const std::function<std::size_t(std::size_t)>& destination)
    : ranks_(team), sent_(team.count()), received_(team.count()) {
  if (team.count() == 1) return;
  places_.resize(count);
  parallel_blocks(count, 32768, [&](std::size_t first, std::size_t length) {
    for (std::size_t i = first; i < first + length; ++i) places_[i] = destination(i);
  });
  for (const std::uint64_t rank : places_) ++sent_[rank];
  rank_counts next(team.count());
  std::exclusive_scan(sent_.begin(), sent_.end(), next.begin(), std::uint64_t{0});
  for (std::uint64_t& place : places_) place = next[place]++;
  const rank_counts ones(team.count(), 1);
  team.exchange(sent_.data(), ones, received_.data(), ones, sizeof(std::uint64_t));
}

}  // namespace amil::ops
