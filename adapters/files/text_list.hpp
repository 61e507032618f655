// Many short strings in one allocation.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace amil::files {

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

}  // namespace amil::files
