#include "plugin/input/input_checks.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "ops/runtime/parallel.hpp"
#include "plugin/abi/communicator.hpp"
#include "plugin/abi/structs.hpp"

namespace amil::input {
namespace {

void check_ends(std::span<const std::uint32_t> ends, std::size_t vertices) {
  const std::size_t arc =
      ops::parallel_find(ends.size(), [&](std::size_t first, std::size_t count) {
        const auto block = ends.subspan(first, count);
        if (std::ranges::max(block) < vertices) return count;  // Vectorises, unlike the search.
        const auto outside = [&](std::uint32_t vertex) { return vertex >= vertices; };
        return static_cast<std::size_t>(std::ranges::find_if(block, outside) - block.begin());
      });
  if (arc == ends.size()) return;
  throw failure(AMIL_INVALID_INPUT, "Arc {} names vertex {}, but the graph has {} vertices.", arc,
                ends[arc], vertices);
}

void check_weights(const ops::arc_list& arcs, std::size_t first_vertex) {
  const std::size_t arc =
      ops::parallel_find(arcs.targets.size(), [&](std::size_t first, std::size_t count) {
        const float* block = arcs.weights + first;
        const auto usable = [](float weight) { return weight >= 0 && std::isfinite(weight); };
        return static_cast<std::size_t>(std::find_if_not(block, block + count, usable) - block);
      });
  if (arc == arcs.targets.size()) return;
  const std::size_t source =
      arcs.offsets.empty() ? arcs.sources[arc] : first_vertex + ops::row_of(arcs.offsets, arc);
  throw failure(AMIL_INVALID_INPUT,
                "The edge from vertex {} to vertex {} has weight {}. Weights must be finite and "
                "not negative.",
                source, arcs.targets[arc], arcs.weights[arc]);
}

}  // namespace

void check_vertex_limit(std::uint64_t vertices) {
  if (vertices <= AMIL_MAX_VERTICES) return;
  throw failure(AMIL_INVALID_INPUT, "The graph has {} vertices, and the limit is {}.", vertices,
                AMIL_MAX_VERTICES);
}

void check_communicator(const amil_communicator* given) {
  if (given == nullptr) return;
  const amil_communicator team = abi::read_struct(given, "communicator");
  if (team.rank >= team.ranks) {
    throw failure(AMIL_INVALID_INPUT, "The communicator has rank {} of {}.", team.rank, team.ranks);
  }
  if (team.ranks > 1 && (team.all_reduce == nullptr || team.all_to_all == nullptr)) {
    throw failure(AMIL_INVALID_INPUT, "The communicator needs `all_reduce` and `all_to_all`.");
  }
}

void check_offsets(std::span<const std::uint64_t> offsets, std::uint64_t entries,
                   std::string_view owner, std::size_t first_vertex) {
  if (offsets.front() != 0 || offsets.back() != entries) {
    throw failure(AMIL_INVALID_INPUT, "The offsets of the {} run from {} to {}, not from 0 to {}.",
                  owner, offsets.front(), offsets.back(), entries);
  }
  const auto fall = std::ranges::adjacent_find(offsets, std::greater());
  if (fall != offsets.end()) {
    throw failure(AMIL_INVALID_INPUT, "The offsets of the {} fall from {} to {} at vertex {}.",
                  owner, fall[0], fall[1], first_vertex + (fall - offsets.begin()));
  }
}

ops::graph checked_graph(const amil_arcs& given) {
  check_communicator(given.communicator);
  check_vertex_limit(given.vertices);
  const ops::partition vertices(ranks_of(given.communicator), given.vertices);
  check_vertex_limit(vertices.total());

  const bool one_form = (given.offsets == nullptr) != (given.sources == nullptr);
  if (given.count > 0 && (given.targets == nullptr || !one_form)) {
    throw failure(AMIL_INVALID_INPUT, "Arcs need `targets`, and either `offsets` or `sources`.");
  }
  ops::arc_list arcs{.offsets = {},
                     .sources = {},
                     .targets = {given.targets, given.count},
                     .weights = given.weights};
  if (given.offsets != nullptr) {
    arcs.offsets = {given.offsets, given.vertices + 1};
    check_offsets(arcs.offsets, given.count, "arcs", vertices.first());
  } else {
    arcs.sources = {given.sources, given.count};
  }
  check_ends(arcs.sources, vertices.total());
  check_ends(arcs.targets, vertices.total());
  if (arcs.weights != nullptr) check_weights(arcs, vertices.first());
  return ops::make_graph(vertices, arcs);
}

}  // namespace amil::input
