// The answers and the map, as arrays by row.
#pragma once

#include "adapters/python/native/arrays.hpp"

namespace amil::python {

void bind_answers(py::module_& module);

}  // namespace amil::python
