// One of a host's lists of edges, with its columns checked.
#pragma once

#include <deque>

#include "plugin/input/ids/end_column.hpp"
#include "plugin/input/ids/numbering.hpp"

namespace amil::input {

struct edge_list : host_list {
  edge_list(const ops::ranks& team, const amil_edges* host, const amil_edges& known);
  edge_list(const edge_list&) = delete;
  edge_list& operator=(const edge_list&) = delete;
  ~edge_list() = default;

  amil_edges given;
  end_column sources;
  end_column targets;
  std::optional<amil_numbering::arc_column<float>> weights;
};

// Moves the numbered ends and the weights into `out`, list after list.
void collect_arcs(std::deque<edge_list>& lists, amil_numbering& out);

}  // namespace amil::input
