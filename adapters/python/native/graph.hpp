// The library's graph and attributes, made from the package's Arrays or Files.
#pragma once

#include <amil/amil.hpp>
#include <amil/numbering.hpp>

#include <optional>
#include <string>
#include <vector>

#include "adapters/files/dataset.hpp"
#include "adapters/python/native/arrays.hpp"
#include "adapters/python/native/monitor.hpp"

namespace amil::python {

class attributed_graph {
 public:
  // With a model, tables are encoded as it was trained on them.
  attributed_graph(const py::object& given, const model* trained, const settings& chosen,
                   monitor& watch);

  const simple_graph& get() const { return *graph_; }
  const attribute_source& attributes() const { return attributes_; }
  // Sentences on the input that the user should see.
  const std::vector<std::string>& notes() const { return notes_; }

  // Trains, unless there is a model. Returns the model, the embedding and the losses.
  py::tuple embed(const model* trained, const settings& chosen, monitor& watch,
                  bool forget_vertices) const;

 private:
  void read_files(const py::object& given, const options& chosen, monitor& watch);
  void number_arrays(const py::object& given, const options& chosen, monitor& watch);
  void note_unmatched(const std::string& table, const files::unmatched_ids& only_in_edges);

  borrowed held_;
  std::optional<files::dataset> read_;
  std::optional<simple_graph> graph_;
  attribute_source attributes_;
  std::string metadata_;
  std::vector<std::string> notes_;
};

void bind_graph(py::module_& module);

}  // namespace amil::python
