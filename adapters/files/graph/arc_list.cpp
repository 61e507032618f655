#include "adapters/files/graph/arc_list.hpp"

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

}  // namespace amil::files
