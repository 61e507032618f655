// What the user calls each vertex. Consecutive numbers cost no strings.
#pragma once

#include <amil/c/column.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "adapters/files/text_list.hpp"
#include "ops/ranks/ranks.hpp"

namespace amil {
class numbering;
class vertex_names;
}  // namespace amil

namespace amil::files {

class vertex_ids {
 public:
  vertex_ids() = default;
  // first, first + 1, ...
  vertex_ids(std::uint64_t first, std::size_t count) : first_(first), count_(count) {}
  explicit vertex_ids(text_list texts) : count_(texts.size()), texts_(std::move(texts)) {}
  // TYPE:ID in a graph with types.
  explicit vertex_ids(const vertex_names& names);
  // Without the strings, if they are consecutive numbers.
  static vertex_ids compacted(text_list texts);

  std::size_t size() const { return count_; }
  std::string operator[](std::size_t row) const {
    return texts_ ? std::string((*texts_)[row]) : std::to_string(first_ + row);
  }
  bool operator==(const vertex_ids& other) const {
    return first_ == other.first_ && count_ == other.count_ && texts_ == other.texts_;
  }
  // Set when the ids are consecutive numbers.
  std::optional<std::uint64_t> first_number() const {
    return texts_ ? std::nullopt : std::optional(first_);
  }
  std::uint64_t bytes() const { return texts_ ? texts_->bytes.size() + 8 * count_ : 0; }
  // The first row with this id, of any type, in linear time.
  std::optional<std::size_t> find(std::string_view id) const;
  // The library's view of them, which knows their types and their other spellings.
  numbering numbered() const;
  // The row of each name, or AMIL_NO_VERTEX. With a `type`, the names are its bare ids.
  std::vector<std::uint32_t> find_all(const text_list& names, std::string type = {}) const;
  // The ids of any rank's vertices. Every rank calls it.
  text_list fetch(const ops::ranks& ranks, std::span<const std::uint32_t> vertices) const;

 private:
  std::uint64_t first_ = 0;
  std::size_t count_ = 0;
  std::optional<text_list> texts_;
  std::vector<std::string> sides_;  // The types of a two-sided graph.
};

amil_column column_of(const text_list& texts, const char* name = nullptr);

}  // namespace amil::files
