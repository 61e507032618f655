// Memory in both directions, through the buffer protocol alone. NumPy's C interface would tie a
// build to one generation of NumPy.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <amil/amil.h>

#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace amil::python {

namespace py = pybind11;

template <class Work>
auto without_gil(const Work& work) {
  const py::gil_scoped_release released;
  return work();
}

// Memory that NumPy looks at.
struct owned_buffer {
  std::shared_ptr<void> owner;
  void* values;
  std::string format;
  py::ssize_t item_bytes;
  std::vector<py::ssize_t> shape;
};

py::object array_over(owned_buffer buffer);

// Takes over a container. With a `width`, the array has rows of that length.
template <class Container>
py::object to_array(Container values, std::size_t width = 0) {
  using value = std::remove_pointer_t<decltype(values.data())>;
  const auto owner = std::make_shared<Container>(std::move(values));
  std::vector<py::ssize_t> shape(1, owner->size() / std::max<std::size_t>(width, 1));
  if (width != 0) shape.push_back(static_cast<py::ssize_t>(width));
  return array_over(
      {owner, owner->data(), py::format_descriptor<value>::format(), sizeof(value), shape});
}

// The package's descriptions as C structs, which stay valid as long as this object. Only `keep`
// and the structs may be used without the GIL.
class borrowed {
 public:
  // All take None for null.
  const char* text(py::handle given);
  const amil_column* column(py::handle given);
  const amil_attributes* matrix(py::handle given);
  amil_table* table(py::handle columns, std::uint64_t rows);

  template <class Value>
  std::span<const Value> values(py::handle array) {
    if (array.is_none()) return {};
    const py::buffer_info& held = contiguous(array, sizeof(Value));
    return {static_cast<const Value*>(held.ptr), static_cast<std::size_t>(held.size)};
  }

  template <class Value>
  Value& keep(Value value) {
    auto owner = std::make_shared<Value>(std::move(value));
    kept_.push_back(owner);
    return *owner;
  }

 private:
  const py::buffer_info& hold(py::handle array);
  const py::buffer_info& contiguous(py::handle array, std::size_t item_bytes);

  std::vector<std::shared_ptr<void>> kept_;
};

void bind_arrays(py::module_& module);

}  // namespace amil::python
