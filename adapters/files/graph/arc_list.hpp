// Pairs of numbers with optional values: the arcs of a graph, or the entries of a sparse matrix.
#pragma once

#include <amil/c/attributes.h>
#include <amil/c/graph.h>

#include <cstdint>
#include <optional>

#include "ops/ranks/ranks.hpp"
#include "ops/runtime/buffer.hpp"

namespace amil::files {

struct arc_list {
  ops::buffer<std::uint32_t> sources;
  ops::buffer<std::uint32_t> targets;
  ops::buffer<float> weights;
  bool weighted = false;

  std::size_t size() const { return sources.size(); }
  void resize(std::size_t count);
  // Adds `amount` to every number, wrapping around.
  void shift(std::int64_t amount);
};

// The numbers from `first` up to but not including `end`.
struct number_range {
  std::uint64_t first = 0;
  std::uint64_t end = 0;

  std::uint64_t size() const { return end - first; }
  bool has(std::uint64_t number) const { return number >= first && number < end; }
  bool has(const number_range& other) const {
    return other.size() == 0 || (other.first >= first && other.end <= end);
  }
};

// The smallest range that holds the numbers of all ranks.
number_range range_of(const ops::ranks& ranks,
                      std::initializer_list<std::span<const std::uint32_t>> lists);

}  // namespace amil::files
