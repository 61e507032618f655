// The edges of a dict of dicts, as NetworkX keeps them.
#pragma once

#include "adapters/python/native/arrays.hpp"

namespace amil::python {

void bind_adjacency(py::module_& module);

}  // namespace amil::python
