// Many short strings in one allocation.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace amil::ops {

struct text_list {
  std::string bytes;
  std::vector<std::uint64_t> offsets{0};

  std::size_t size() const { return offsets.size() - 1; }
  std::string_view operator[](std::size_t index) const {
    return {bytes.data() + offsets[index], offsets[index + 1] - offsets[index]};
  }
  void push_back(std::string_view text) {
    bytes += text;
    offsets.push_back(bytes.size());
  }
  bool operator==(const text_list&) const = default;
};

// text(0), ..., text(count - 1), copied in parallel.
text_list make_texts(std::size_t count, const std::function<std::string_view(std::size_t)>& text);
text_list join_texts(std::span<const text_list> parts);

}  // namespace amil::ops
