// The package's Reading as the request of the file readers, whose rules it shares.
#pragma once

#include <amil/model.hpp>

#include "adapters/files/dataset.hpp"
#include "adapters/python/native/arrays.hpp"

namespace amil::python {

files::dataset_request request_of(py::handle reading);
// The same with the paths of the package's Files.
files::dataset_request request_for_files(py::handle given);

// The keywords that a model's input was read with.
py::dict reading_kept_by(const model& trained);

void bind_reading(py::module_& module);

}  // namespace amil::python
