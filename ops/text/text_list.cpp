#include "ops/text/text_list.hpp"

#include <algorithm>

#include "ops/runtime/parallel.hpp"

namespace amil::ops {

text_list make_texts(std::size_t count, const std::function<std::string_view(std::size_t)>& text) {
  std::vector<text_list> parts(ceil_div(count, light_block));
  parallel_blocks(count, light_block, [&](std::size_t first, std::size_t length) {
    text_list part;
    for (std::size_t i = first; i < first + length; ++i) part.push_back(text(i));
    parts[first / light_block] = std::move(part);
  });
  return join_texts(parts);
}

text_list join_texts(std::span<const text_list> parts) {
  std::vector<std::pair<std::size_t, std::size_t>> starts(1);
  for (const text_list& part : parts) {
    starts.emplace_back(starts.back().first + part.size(),
                        starts.back().second + part.bytes.size());
  }
  text_list whole;
  whole.offsets.resize(starts.back().first + 1);
  whole.bytes.resize(starts.back().second);
  parallel_for(parts.size(), [&](std::size_t index) {
    const auto [row, byte] = starts[index];
    const text_list& part = parts[index];
    std::ranges::copy(part.bytes, whole.bytes.data() + byte);
    for (std::size_t i = 1; i <= part.size(); ++i) whole.offsets[row + i] = byte + part.offsets[i];
  });
  return whole;
}

}  // namespace amil::ops
