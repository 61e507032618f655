// The integers that the arcs of all ranks mention, as one bit for each number in a range.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "adapters/files/graph/arc_list.hpp"

namespace amil::files {

class number_set {
 public:
  // `range` must hold every number.
  number_set(const ops::ranks& ranks, const arc_list& arcs, number_range range);

  std::uint64_t size() const { return before_.back(); }
  bool has(std::uint64_t number) const {
    return (words_[(number - first_) / 64] >> (number - first_) % 64 & 1) != 0;
  }
  // Replaces each member by the count of smaller ones.
  void renumber(std::span<std::uint32_t> members) const;
  // Visits `count` members in ascending order, from the one that has `first` smaller ones.
  void visit(std::uint64_t first, std::uint64_t count,
             const std::function<void(std::uint64_t)>& visitor) const;

 private:
  std::uint64_t first_;
  ops::buffer<std::uint64_t> words_;
  std::vector<std::uint32_t> before_{0};  // members before each word
};

}  // namespace amil::files
