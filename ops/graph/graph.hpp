// A simple undirected graph, of which each rank holds the rows of its own vertices.
#pragma once

#include <cstdint>
#include <span>

#include "ops/ranks/partition.hpp"
#include "ops/sparse/csr.hpp"

namespace amil::ops {

// Valid arcs in any order: as pairs, or as CSR rows of this rank's vertices.
struct arc_list {
  std::span<const std::uint64_t> offsets;
  std::span<const std::uint32_t> sources;
  std::span<const std::uint32_t> targets;
  const float* weights = nullptr;
};

struct graph {
  partition vertices;
  csr neighbours;  // Global ids, with the weights as values.

  // Over all ranks.
  std::uint64_t edges = 0;
  std::uint64_t loops = 0;
  std::uint64_t duplicates = 0;
  std::uint64_t isolated = 0;

  const ops::ranks& ranks() const { return vertices.ranks(); }
  std::size_t degree(std::size_t row) const { return neighbours.row(row).size(); }
};

// Drops loops, and merges arcs: parallel weights add up, and a pair takes its larger direction.
graph make_graph(const partition& vertices, const arc_list& arcs);

// The same for any number of ranks.
std::uint64_t fingerprint(const graph& g);

// 1 for a graph without weights or without edges.
double mean_weight(const graph& g);

}  // namespace amil::ops
