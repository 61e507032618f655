#include "ops/text/text_list.hpp"

#include <algorithm>

#include "ops/runtime/parallel.hpp"

namespace amil::ops {
namespace {

// For so many pieces like these, and a quarter more: pages that stay unwritten cost nothing.
void reserve_like(std::span<const text_list> some, std::size_t pieces, text_list& whole) {
  std::size_t texts = 0;
  std::size_t bytes = 0;
  for (const text_list& part : some) {
    texts += part.offsets.size();
    bytes += part.bytes.size();
  }
  whole.offsets.reserve(texts * (pieces + pieces / 4) / some.size());
  whole.bytes.reserve(bytes * (pieces + pieces / 4) / some.size());
}

}  // namespace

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
  const auto write_block = [&](std::size_t block, std::span<text_list> own) {
    std::string scratch;
    for (std::size_t i = block * light_block; i < std::min(count, (block + 1) * light_block); ++i) {
      own.front().push_back(text(i, scratch));
    }
  };
  return std::move(
      collect_texts(1, ceil_div(count, light_block), write_block, parallel_for).front());
}

std::vector<text_list> collect_texts(std::size_t lists, std::size_t pieces,
                                     const piece_writer& write, const task_runner& run) {
  // The pieces of each round reuse the memory of the last, as fresh pages cost more than copying.
  constexpr std::size_t pieces_per_thread = 8;
  const std::size_t round = std::min(pieces, pieces_per_thread * usable_threads(0));
  std::vector parts(lists, std::vector<text_list>(round));
  std::vector<text_list> whole(lists);
  for (std::size_t first = 0; first < pieces; first += round) {
    const std::size_t count = std::min(round, pieces - first);
    run(count, [&](std::size_t piece) {
      std::vector<text_list> own;  // Apart from other threads' cache lines.
      for (auto& part : parts) own.emplace_back(std::move(part[piece])).clear();
      write(first + piece, own);
      for (std::size_t i = 0; i < lists; ++i) parts[i][piece] = std::move(own[i]);
    });
    parallel_for(lists, [&](std::size_t i) {
      const auto done = std::span(parts[i]).first(count);
      if (first == 0 && count < pieces) reserve_like(done, pieces, whole[i]);
      whole[i].append(done);
    });
  }
  return whole;
}

text_list join_texts(std::span<const text_list> parts) {
  text_list whole;
  whole.append(parts);
  return whole;
}

}  // namespace amil::ops
