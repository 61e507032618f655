// amil._native: the C++ wrapper of the C table, with the file readers and the map.
#include <amil/amil.hpp>

#include <filesystem>

#include "adapters/files/error.hpp"
#include "adapters/python/native/adjacency.hpp"
#include "adapters/python/native/answers.hpp"
#include "adapters/python/native/graph.hpp"
#include "adapters/python/native/reading.hpp"
#include "plugin/storage/whole_file.hpp"

namespace amil::python {
namespace {

const char* exception_for(amil_status status) {
  switch (status) {
    case AMIL_INVALID_OPTION:
      return "OptionError";
    case AMIL_INVALID_INPUT:
      return "InputError";
    case AMIL_INVALID_MODEL:
    case AMIL_WRONG_CHECKPOINT:
      return "ModelError";
    case AMIL_OUT_OF_MEMORY:
      return "OutOfMemoryError";
    case AMIL_DIVERGED:
      return "DivergedError";
    default:
      return "Error";
  }
}

void raise_own(const char* name, const char* message) {
  PyErr_Format(py::module_::import("amil._errors").attr(name).ptr(), "%s", message);
}

void translate(std::exception_ptr thrown) try {
  std::rethrow_exception(std::move(thrown));
} catch (const error& cause) {
  raise_own(exception_for(cause.status()), cause.what());
} catch (const files::error& cause) {
  raise_own("InputError", cause.what());
} catch (const storage::write_error& cause) {
  PyErr_SetObject(PyExc_OSError, py::make_tuple(cause.code(), cause.what()).ptr());
} catch (const std::filesystem::filesystem_error& cause) {
  errno = cause.code().value();
  PyErr_SetFromErrnoWithFilename(PyExc_OSError, cause.path1().c_str());
}

void bind_options(py::module_& module) {
  module.def("options", [] {
    py::list rows;
    for (const amil_option_info& row : option_table()) {
      rows.append(py::make_tuple(row.name, row.default_value, row.range, row.help));
    }
    return rows;
  });
  module.def("check_options",
             [](const settings& given) { checked(monitor().watching(given), library::linked()); });
  py::class_<monitor>(module, "Monitor")
      .def(py::init())
      .def("cancel", &monitor::cancel)
      .def("progress", &monitor::progress);
}

py::list columns_in(const model& trained) {
  py::list rows;
  for (const column_info& each : columns_of(trained)) {
    rows.append(
        py::make_tuple(each.name, each.type, each.became, each.width, each.missing, each.reason));
  }
  return rows;
}

void bind_model(py::module_& module) {
  const py::call_guard<py::gil_scoped_release> without_gil;
  py::class_<model>(module, "Model")
      .def_static(
          "load", [](const std::string& path) { return model::load(path); }, without_gil)
      .def(
          "save", [](const model& self, const std::string& path) { self.save(path); }, without_gil)
      .def("columns", columns_in)
      .def("reading", reading_kept_by)
      .def(py::pickle(
          [](const model& self) { return py::bytes(self.to_bytes()); },
          [](const py::bytes& saved) { return model::from_bytes(std::string_view(saved)); }));
}

}  // namespace
}  // namespace amil::python

PYBIND11_MODULE(_native, module) {
  using namespace amil::python;
  module.attr("__version__") = amil::library::linked()->release;
  py::register_local_exception_translator(translate);
  bind_arrays(module);
  bind_adjacency(module);
  bind_options(module);
  bind_model(module);
  bind_reading(module);
  bind_graph(module);
  bind_answers(module);
}
