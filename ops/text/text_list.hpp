// Many short strings in one allocation.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ops/runtime/buffer.hpp"

namespace amil::ops {

struct text_list {
  buffer<char> bytes;
  buffer<std::uint64_t> offsets{0};

  std::size_t size() const { return offsets.size() - 1; }
  std::string_view operator[](std::size_t index) const {
    return {bytes.data() + offsets[index], offsets[index + 1] - offsets[index]};
  }
  void push_back(std::string_view text) {
    bytes.resize(offsets.back() + text.size());
    text.copy(bytes.data() + offsets.back(), text.size());
    offsets.push_back(bytes.size());
  }
  // Keeps the memory.
  void clear() {
    bytes.clear();
    offsets.assign(1, 0);
  }
  // Copies in parallel.
  void append(std::span<const text_list> parts);
  bool operator==(const text_list&) const = default;
};

// text(0), ..., text(count - 1), copied in parallel.
text_list make_texts(std::size_t count, const std::function<std::string_view(std::size_t)>& text);
// The same, for a function that may have to write its text in `scratch`.
using text_writer = std::function<std::string_view(std::size_t, std::string& scratch)>;
text_list write_texts(std::size_t count, const text_writer& text);
text_list join_texts(std::span<const text_list> parts);

// Several lists at once: write(piece, lists) adds one piece's texts to each. `run` is parallel_for,
// or a loop like it.
using piece_writer = std::function<void(std::size_t, std::span<text_list>)>;
using task_runner = std::function<void(std::size_t, const std::function<void(std::size_t)>&)>;
std::vector<text_list> collect_texts(std::size_t lists, std::size_t pieces,
                                     const piece_writer& write, const task_runner& run);

}  // namespace amil::ops
