#include "ops/ranks/number_range.hpp"

#include <mutex>

#include "ops/ranks/shares.hpp"
#include "ops/runtime/parallel.hpp"

namespace amil::ops {

number_range range_of(const ranks& team, std::span<const std::uint32_t> numbers) {
  number_range range{~std::uint32_t{0}, 0};
  std::mutex guard;
  parallel_blocks(numbers.size(), 4 * light_block, [&](auto first, auto count) {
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
  range.end = std::ranges::max(team.all_gather(range.end));
  range.first = std::min(range.end, smallest_of(team, range.first));
  return range;
}

}  // namespace amil::ops
