#include "ops/text/text_list.hpp"

#include <algorithm>

#include "ops/runtime/parallel.hpp"

namespace amil::ops {

void text_list::append(std::span<const text_list> parts) {
  std::vector<std::pair<std::size_t, std::size_t>> starts{{size(), bytes.size()}};
  for (const text_list& part : parts) {
    starts.emplace_back(starts.back().first + part.size(),
                        starts.back().second + part.bytes.size());
  }
  offsets.resize(starts.back().first + 1);
  bytes.resize(starts.back().second);
  parallel_for(parts.size(), [&](std::size_t index) {
    const auto [row, byte] = starts[index];
    const text_list& part = parts[index];
    std::ranges::copy(part.bytes, bytes.data() + byte);
    for (std::size_t i = 1; i <= part.size(); ++i) offsets[row + i] = byte + part.offsets[i];
  });
}

text_list make_texts(std::size_t count, const std::function<std::string_view(std::size_t)>& text) {
  return write_texts(count, [&](std::size_t i, std::string&) { return text(i); });
}

text_list write_texts(std::size_t count, const text_writer& text) {
  std::vector<text_list> parts(ceil_div(count, light_block));
  parallel_blocks(count, light_block, [&](std::size_t first, std::size_t length) {
    text_list part;
    part.offsets.reserve(length + 1);
    std::string scratch;
    for (std::size_t i = first; i < first + length; ++i) part.push_back(text(i, scratch));
    parts[first / light_block] = std::move(part);
  });
  return parts.size() == 1 ? std::move(parts.front()) : join_texts(parts);
}

text_list join_texts(std::span<const text_list> parts) {
  text_list whole;
  whole.append(parts);
  return whole;
}

}  // namespace amil::ops
