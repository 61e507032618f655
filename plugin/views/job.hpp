// What one call works on.
#pragma once

#include <functional>

#include "ops/graph/propagation.hpp"
#include "plugin/input/attribute_table.hpp"
#include "plugin/input/vertex_names.hpp"
#include "plugin/training/options.hpp"

namespace amil::views {

inline std::uint64_t joint_fingerprint(std::uint64_t graph, std::uint64_t attributes) {
  return graph + 3 * attributes;
}

struct job {
  std::uint64_t fingerprint() const {
    return joint_fingerprint(graph_fingerprint, attributes.fingerprint());
  }

  // A hop that the host can cancel.
  ops::hop hop(ops::block_access then = {}, ops::linear_factor factor = {}) const {
    return {[this, then = std::move(then)](std::size_t top, std::size_t left, ops::view block) {
              poll();
              if (then) then(top, left, block);
            },
            factor};
  }

  const amil_graph& graph;
  const input::attribute_table& attributes;
  training::settings options;
  std::function<void()> poll;  // Throws if the host has cancelled.
  std::uint64_t graph_fingerprint = 0;
  bool remembers_vertices = false;  // Whether the model is to keep their structure.
  std::span<std::byte> spare{};     // The output, which is free until the embedding is written.
};

}  // namespace amil::views
