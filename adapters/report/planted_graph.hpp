// Random attributed graphs whose communities are known: a degree-corrected block model.
#pragma once

#include <amil/c/attributes.h>
#include <amil/c/graph.h>

#include <cstdint>

#include "adapters/report/scores/metrics.hpp"
#include "ops/runtime/buffer.hpp"

namespace amil::report {

struct planted_settings {
  std::size_t vertices = 5000;
  std::size_t communities = 8;  // Of equal size. A vertex's number says nothing about its own.
  double degree = 10;           // The mean, before repeats and loops are dropped.
  bool heavy_tailed = true;     // Degrees follow Pareto's law with index 1.8, or else Poisson's.
  double homophily = 0.6;  // The share of edges drawn within a community; the rest go anywhere.
  std::size_t columns = 128;
  // Zero gives dense attributes: a community's centre times `signal`, plus unit Gaussian noise.
  // Otherwise each vertex draws this many words, the share `signal` from its community's columns.
  std::size_t words = 0;
  double signal = 0.15;
  std::uint64_t seed = 0;
};

struct planted_graph {
  groups community;
  ops::buffer<std::uint32_t> sources;
  ops::buffer<std::uint32_t> targets;
  std::size_t columns = 0;
  ops::buffer<std::uint64_t> offsets;  // Empty for dense attributes, as `indices` is.
  ops::buffer<std::uint32_t> indices;
  ops::buffer<float> values;

  // Views for the library, valid while this lives.
  amil_arcs arcs() const;
  amil_attributes attributes() const;
};

// Throws std::invalid_argument for impossible settings.
planted_graph plant_communities(const planted_settings& settings);

}  // namespace amil::report
