#include "adapters/python/native/arrays.hpp"

#include <amil/library.hpp>

#include <algorithm>
#include <bit>
#include <cctype>
#include <cmath>

#include "ops/runtime/buffer.hpp"

namespace amil::python {
namespace {

amil_storage storage_of(const py::buffer_info& array) {
  const char code = array.format.back();
  if (code == 'f') return AMIL_FLOAT32;
  if (code == 'd') return AMIL_FLOAT64;
  const int narrowest = std::isupper(code) != 0 ? AMIL_UINT8 : AMIL_INT8;
  return static_cast<amil_storage>(narrowest +
                                   std::countr_zero(static_cast<unsigned>(array.itemsize)));
}

// An array of str, None and NaN as bytes, offsets and presence. None if it holds anything else.
py::object pack_texts(const py::buffer& objects) {
  constexpr py::ssize_t rows_ahead = 16;  // The strings lie all over the heap.
  constexpr py::ssize_t rows_between_signals = 1 << 18;
  const py::buffer_info array = objects.request();
  if (array.format != "O" || array.ndim != 1) throw py::type_error("expected an array of objects");
  const auto cell = [&](py::ssize_t row) {
    return *reinterpret_cast<PyObject**>(static_cast<char*>(array.ptr) + row * array.strides[0]);
  };
  ops::buffer<std::uint8_t> bytes;
  ops::buffer<std::int64_t> offsets(array.size + 1);
  offsets[0] = 0;
  constexpr std::size_t bytes_of_a_long_id = 48;  // Pages that stay unwritten cost nothing.
  bytes.reserve(bytes_of_a_long_id * array.size);
  std::vector<std::uint8_t> present(array.size);
  for (py::ssize_t row = 0; row < array.size; ++row) {
    if (row % rows_between_signals == 0 && PyErr_CheckSignals() != 0) throw py::error_already_set();
    const auto* later = reinterpret_cast<char*>(cell(std::min(row + rows_ahead, array.size - 1)));
    __builtin_prefetch(later);
    __builtin_prefetch(later + sizeof(PyASCIIObject) + 16);  // A short text follows its header.
    PyObject* value = cell(row);
    if (PyUnicode_Check(value)) {
      py::ssize_t length = 0;
      const char* text = PyUnicode_AsUTF8AndSize(value, &length);
      if (text == nullptr) throw py::error_already_set();
      bytes.resize(bytes.size() + length);
      std::copy_n(text, length, reinterpret_cast<char*>(bytes.data()) + offsets[row]);
      present[row] = 1;
    } else if (value != Py_None && !(PyFloat_Check(value) && std::isnan(PyFloat_AsDouble(value)))) {
      return py::none();
    }
    offsets[row + 1] = static_cast<std::int64_t>(bytes.size());
  }
  return py::make_tuple(to_array(std::move(bytes)), to_array(std::move(offsets)),
                        to_array(std::move(present)));
}

}  // namespace

py::object array_over(owned_buffer buffer) {
  return py::module_::import("numpy").attr("asarray")(std::move(buffer));
}

const py::buffer_info& borrowed::hold(py::handle array) {
  return keep(array.cast<py::buffer>().request());
}

const py::buffer_info& borrowed::contiguous(py::handle array, std::size_t item_bytes) {
  const py::buffer_info& held = hold(array);
  if (std::cmp_not_equal(held.itemsize, item_bytes) ||
      PyBuffer_IsContiguous(held.view(), 'C') == 0) {
    throw py::type_error("expected a contiguous array of another type");
  }
  return held;
}

const char* borrowed::text(py::handle given) {
  return given.is_none() ? nullptr : keep(given.cast<std::string>()).c_str();
}

const amil_column* borrowed::column(py::handle given) {
  if (given.is_none()) return nullptr;
  auto& out = keep(sized<amil_column>());
  const py::buffer_info& cells = hold(given.attr("values"));
  out.name = text(given.attr("name"));
  out.kind = given.attr("holds_tags").cast<bool>() ? AMIL_TAGS : AMIL_AUTOMATIC;
  out.rows = py::len(given);
  out.values = cells.ptr;
  out.validity = values<std::uint8_t>(given.attr("validity")).data();
  out.dictionary = column(given.attr("dictionary"));
  out.seconds_per_tick = given.attr("seconds_per_tick").cast<double>();
  if (const py::object offsets = given.attr("offsets"); !offsets.is_none()) {
    out.storage = AMIL_UTF8;
    if (hold(offsets).itemsize == sizeof(std::int32_t)) {
      out.offsets32 = values<std::int32_t>(offsets).data();
    } else {
      out.offsets64 = values<std::int64_t>(offsets).data();
    }
  } else {
    out.storage = storage_of(cells);
    out.stride = cells.strides[0];
    out.width = cells.ndim == 2 ? cells.shape[1] : 0;
  }
  return &out;
}

const amil_attributes* borrowed::matrix(py::handle given) {
  if (given.is_none()) return nullptr;
  auto& out = keep(sized<amil_attributes>());
  std::tie(out.rows, out.columns) =
      given.attr("shape").cast<std::pair<std::uint64_t, std::uint64_t>>();
  const auto indices = values<std::uint32_t>(given.attr("indices"));
  out.values = values<float>(given.attr("values")).data();
  out.offsets = values<std::uint64_t>(given.attr("offsets")).data();
  out.indices = indices.data();
  out.entries = indices.size();
  return &out;
}

amil_table* borrowed::table(py::handle columns, std::uint64_t rows) {
  if (columns.is_none()) return nullptr;
  auto& pointers = keep(std::vector<const amil_column*>());
  for (const py::handle each : columns) pointers.push_back(column(each));
  auto& out = keep(sized<amil_table>());
  out.rows = rows;
  out.column_count = pointers.size();
  out.columns = pointers.data();
  return &out;
}

void bind_arrays(py::module_& module) {
  py::class_<owned_buffer>(module, "Buffer", py::buffer_protocol())
      .def_buffer([](owned_buffer& self) {
        std::vector<py::ssize_t> strides(self.shape.size(), self.item_bytes);
        if (strides.size() == 2) strides[0] *= self.shape[1];
        // An empty container has no address, and a buffer needs one.
        void* address = self.values != nullptr ? self.values : &self;
        return py::buffer_info(address, self.item_bytes, self.format, std::ssize(self.shape),
                               self.shape, strides);
      });
  module.def("pack_texts", pack_texts);
}

}  // namespace amil::python
