// Turns edges between ids into arcs between numbered vertices.
#pragma once

#include <amil/c/ids.h>

#include <optional>
#include <string>
#include <vector>

#include "plugin/input/vertex_names.hpp"

// The C interface's handle.
struct amil_numbering {
  // Values in the host's memory, or in a buffer of their own.
  template <class T>
  struct arc_column {
    const T* data() const { return owned.empty() ? borrowed : owned.data(); }

    const T* borrowed = nullptr;
    amil::ops::buffer<T> owned{};
  };

  struct list_match {
    amil_match counts;  // Without its pointers.
    std::string type;
    amil::input::c_strings only_in_edges;
    amil::input::c_strings only_in_list;
  };

  amil_arcs arcs() const;
  amil_match match(std::size_t list) const;

  std::uint64_t count = 0;
  arc_column<std::uint32_t> sources;
  arc_column<std::uint32_t> targets;
  arc_column<float> weights;
  std::optional<amil_communicator> communicator;
  amil_names names;
  std::vector<list_match> matches;
};

namespace amil::input {

// The result depends on neither the threads nor the ranks. May throw an `id_failure`.
amil_numbering number_vertices(const amil_graph_input& given);

}  // namespace amil::input
