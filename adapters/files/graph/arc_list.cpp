#include "adapters/files/graph/arc_list.hpp"

#include <algorithm>
#include <limits>
#include <mutex>

#include "adapters/files/collective.hpp"

namespace amil::files {

void arc_list::resize(std::size_t count) {
  sources.resize(count);
  targets.resize(count);
  weights.resize(weighted ? count : 0);
}

void arc_list::shift(std::int64_t amount) {
  if (amount == 0) return;
  ops::parallel_blocks(size(), light_block, [&](std::size_t first, std::size_t count) {
    const auto step = static_cast<std::uint32_t>(amount);
    for (std::uint32_t& source : std::span(sources).subspan(first, count)) source += step;
    for (std::uint32_t& target : std::span(targets).subspan(first, count)) target += step;
  });
}

number_range range_of(const ops::ranks& ranks,
                      std::initializer_list<std::span<const std::uint32_t>> lists) {
  number_range range{std::numeric_limits<std::uint32_t>::max(), 0};
  std::mutex guard;
  for (const auto numbers : lists) {
    ops::parallel_blocks(numbers.size(), 4 * light_block,
                         [&](std::size_t first, std::size_t count) {
                           std::uint32_t least = numbers[first];
                           std::uint32_t most = least;
                           for (const std::uint32_t number : numbers.subspan(first, count)) {
                             least = std::min(least, number);
                             most = std::max(most, number);
                           }
                           const std::scoped_lock lock(guard);
                           range.first = std::min<std::uint64_t>(range.first, least);
                           range.end = std::max(range.end, std::uint64_t{most} + 1);
                         });
  }
  range.end = std::ranges::max(ranks.all_gather(range.end));
  range.first = std::min(range.end, smallest_of(ranks, range.first));
  return range;
}

}  // namespace amil::files
