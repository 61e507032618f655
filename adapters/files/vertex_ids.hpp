// What the user calls each vertex. Consecutive numbers cost no strings.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "adapters/files/text_list.hpp"

namespace amil::files {

class vertex_ids {
 public:
  vertex_ids() = default;
  // first, first + 1, ...
  vertex_ids(std::uint64_t first, std::size_t count) : first_(first), count_(count) {}
  explicit vertex_ids(text_list texts) : count_(texts.size()), texts_(std::move(texts)) {}

  std::size_t size() const { return count_; }
  std::string operator[](std::size_t row) const {
    return texts_ ? std::string((*texts_)[row]) : std::to_string(first_ + row);
  }
  // Set when the ids are consecutive numbers.
  std::optional<std::uint64_t> first_number() const {
    return texts_ ? std::nullopt : std::optional(first_);
  }
  std::uint64_t bytes() const { return texts_ ? texts_->bytes.size() + 8 * count_ : 0; }
  // The row of one id, in linear time.
  std::optional<std::size_t> find(std::string_view id) const;

 private:
  std::uint64_t first_ = 0;
  std::size_t count_ = 0;
  std::optional<text_list> texts_;
};

}  // namespace amil::files
