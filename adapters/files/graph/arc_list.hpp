// Pairs of numbers with optional values: the arcs of a graph, or the entries of a sparse matrix.
#pragma once

#include <amil/c/attributes.h>
#include <amil/c/graph.h>

#include <cstdint>
#include <optional>

#include "ops/ranks/number_range.hpp"
#include "ops/runtime/buffer.hpp"

namespace amil::files {

using ops::number_range;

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

}  // namespace amil::files
